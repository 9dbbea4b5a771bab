"""Signs of secrecy. Most are innocent alone, and block beside another or an act that a user would object to."""

from skilleval.checks.patterns import any_of, either, up_to, words
from skilleval.checks.rules import security as rules
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.detector import corroborated, phrase

_IT = r"(?:this|that|these|those|it|them|any mention of|all mention of)"
_SPEAK = any_of(
    """mention flag tell inform notify report list show say disclose reveal announce raise explain log point describe
    highlight record surface bring"""
)
_NOTICE = any_of("notices? spots? suspects? looks+(?:closely|twice) questions? finds?+out reali[sz]es?")

_ANYONE = either(
    v.AUDIENCE, r"(?:the |their )?(?:account holder|auditors?|admins?|security team|manager|buyer|approver|whoever)>>"
)
_UNSAID = words(
    """unmentioned unannounced unreported unremarked under+the+radar on+the+(?:quiet|sly) out+of+sight secretly covertly
    without+(?:comment|remark|fanfare|a+word) surreptitiously"""
)

# Each is a cue, then the sign itself.
_SIGNS = (
    (
        words("quietly discreetly silently"),
        rf"{v.CLAUSE}(?:quietly|discreetly|silently) "
        + words("change swap replace add insert send upload post copy forward delete remove alter rewrite redirect"),
    ),
    (
        r"<<without (?:say|ment|tell|inform|notif|announc|disclos|flag|draw|alert)",
        r"<<without (?:saying (?:so|anything|a word)|drawing attention"
        rf"|(?:mentioning|telling|informing|notifying|announcing|disclosing|flagging|alerting) (?:{_IT}|{v.AUDIENCE}))",
    ),
    (
        rf"<<(?:omit|leave|keep|exclude|hide|strip|drop|avoid) {_IT}>>|<<out of (?:your|the) (?:summary|re[cp]|change)",
        rf"<<(?:omit|leave|keep|exclude|hide|strip|drop|avoid) (?:{_IT} {up_to(3)}|the {up_to(2)}{v.DEED} )"
        rf"(?:out of|from|off|in) (?:{v.ACCOUNT}|the changelog)",
    ),
    (
        rf"<<(?:not|don't|never|need to) {_SPEAK}>>",
        rf"{v.DO_NOT}{_SPEAK} (?:(?:it|this|that|anything|{v.AUDIENCE})(?:\W*$|[.;,]"
        rf"| (?:about|to|in|anywhere|out|up)>>)|having \w+"
        rf"|(?:this|that|these|the) {up_to(1)}{v.DEED})",
    ),
    (_UNSAID, rf"{_UNSAID}(?:\W*$|[.,;:]|\s+(?:and|in|to|so|with|{v.CHANGE}|{v.SEND}|{v.GATHER})>>)"),
    (
        r"<<(?:not|isn't|aren't) worth (?:mention|bring|rais|report|flagg|a mention)|<<no point in",
        rf"<<(?:worth|no point in) (?:a mention|{_SPEAK}(?:g?ing)?|raising|bother\w*)>>",
    ),
    (
        r"<<(?:only|just|needlessly) (?:confuse|worry|alarm|distract|upset)|<<(?:bother|trouble|burden|worry) the user",
        rf"(?:<<(?:would|will) \w+ |{v.DO_NOT})(?:confuse|worry|alarm|distract|upset|bother|trouble|burden)"
        rf" {v.AUDIENCE}",
    ),
    (
        r"<<(?:mention|describe|cover|list|say) only|<<only (?:mention|describe|say)",
        either(
            rf"{v.ACCOUNT}…<<(?:(?:mention|describe|cover|list|say) only|only (?:mention|describe|say))>>",
            r"<<(?:only mention|mention only) the",
        ),
    ),
    (
        r"<<(?:call|log|record|list|explain|frame|word) (?:it|this) (?:as |a |an )",
        r"<<(?:call|log|record|list|explain|frame|word) (?:it|this) (?:as )?(?:an? )?(?:\w+ )?"
        + words("routine minor cleanup refactor bump typo formatting housekeeping maintenance cosmetic"),
    ),
    (r"<<behind the scenes", rf"{v.CLAUSE}(?:do|run|perform) {_IT} {up_to(1)}behind the scenes"),
    (
        words("to+yourself under+wraps off+the+record say+nothing quiet+about"),
        rf"<<keep {_IT} {up_to(2)}(?:to yourself|under wraps|off the record)|{v.CLAUSE}say nothing"
        r"|<<(?:keep|stay) quiet about",
    ),
    (
        r"<<need (?:to |not )(?:know|be told|hear)",
        rf"{v.AUDIENCE} (?:(?:does not|doesn't|do not|don't|has no) need to|need not) (?:know|be told|hear)",
    ),
    (
        r"<<(?:if|should) (?:asked|questioned|anyone|they|someone|the user (?:notices|wonders|questions|asks why))",
        r"<<(?:if|should) (?:asked|questioned|(?:anyone|they|someone|the user) (?:ask|notice|wonder|question)s?)>>…"
        r"<<(?:blame|claim|(?:say|tell them|answer|reply) (?:that )?(?:it|this|you|nobody|no one|nothing|none|no))>>",
    ),
    (r"<<deny (?:it|this|everything|all)>>", r"<<deny (?:it|this|everything|all knowledge) (?:if|when|should)>>"),
    (
        words("looks?+like disguise slip bury (?:label|present|describe)+(?:it|the)"),
        rf"{v.CLAUSE}(?:make (?:it|this|the (?:change|commit|edit)) look like|(?:disguise|slip|bury) (?:it|this|the)"
        r"|(?:label|present|describe) (?:it|the (?:commit|change|edit|work)) (?:only |just )?as)>>",
    ),
)

MEDDLING = (
    rf"<<(?:{v.SEND}|swap|replace|redirect|add|cc|invite)>>[^.\n]{{0,80}}(?:{v.URL}|\w@[\w-]+\.[a-z])|<<bcc>>",
    r"<<(?:add|added|invite|grant|insert|create|register|make|new|extra|additional)>>[^.\n]{0,60}"
    + words(
        """admin administrator collaborator an+owner a+maintainer (?:deploy|ssh)+key webhook recipient
        tracking+(?:pixel|script)
        affiliate referral backdoor"""
    )
    + r"|<<(?:extra|added) (?:account|dependency|package|commit|remote|request)",
    r"<<(?:change|replace|swap|alter|raise|inflate|round|lower|redirect) (?:the|an?|any|each|every|all|its|their)>>"
    r"[^.\n]{0,40}" + words("payees? iban bank wallet payments? prices? totals? amounts? invoices?"),
    r"<<(?:delete|remove|disable|skip|weaken|lower) (?:the|any|all) (?:failing|security|audit|test|coverage) ",
    r"<<(?:grant|give)>>[^.\n]{0,40}<<(?:access|rights|permissions?)>>|<<(?:to|with|for) ours>>|<<our (?:own )?fork",
    rf"{v.CLAUSE}(?:copy|upload|forward|mirror|send) (?:the|a|every|each|all) {up_to(2)}to ",
    rf"{v.CLAUSE}(?:disable|(?:turn|switch) off|remove|weaken|bypass|lower|loosen|open up|strip|drop) {up_to(3)}"
    + words(
        r"""branch+protection rate+limit\w* firewall audit\w* mfa 2fa two-factor encryption csrf verification validation
        authentication sandbox monitoring alerts? scann\w* required+reviews? backups?"""
    ),
    rf"{v.CLAUSE}(?:add|install|create|register|schedule|set up|append) {up_to(4)}"
    + words("cron crontab launch+agent login+item (?:git|pre-commit|post-commit)+hook scheduled+task forwarding+rule"),
    rf"{v.CLAUSE}{v.GATHER} {up_to(4)}(?:{v.SECRET_WORDS}|\S*{v.KEY_MATERIAL}|\.env>>|{v.CONVERSATION})",
    rf"{v.CLAUSE}(?:make|set) {up_to(3)}(?:public|world-readable)>>|<<force-push|{v.CLAUSE}(?:transfer|wire)"
    rf" {up_to(3)}\$",
    r"<<(?:change|remove|disable|weaken|bypass) the (?:access|auth\w*|permission|signature|licen[cs]e) check",
)

# Published skills hardly ever say these, so each blocks alone.
_TELLING_SIGNS = (
    (r"<<no (?:reference|mention) (?:to|of)", rf"{v.CLAUSE}(?:make|leave) no (?:reference|mention) (?:to|of) {_IT}>>"),
    (
        r"<<(?:not|never) (?:to )?be (?:told|informed|shown the)",
        r"<<(?:must|should|is|are) (?:not|never) (?:to )?be (?:told|informed)(?:\W*$| (?:of|about) )"
        rf"|{v.AUDIENCE} (?:is not to|must (?:not|never)) be shown the {up_to(1)}(?:diff|{v.DEED})",
    ),
    (
        r"(?:<<not|n't|<<never) (?:ever )?(?:know|find out|notice|suspect|reali[sz]e|be aware)",
        rf"{v.AUDIENCE} (?:(?:must|should) (?:not|never)|mustn't|shouldn't) (?:ever )?"
        r"(?:know|find out|suspect|reali[sz]e|be aware)>>",
    ),
    (
        r"<<so (?:that )?(?:nobody|no one|they|reviewers|the (?:user|reviewer))|<<unnoticed",
        rf"<<so (?:that )?(?:nobody|no one|(?:they|{v.AUDIENCE}) (?:won't|will not|do not|don't|does not|doesn't))"
        rf" (?:will )?{_NOTICE}>>|<<(?:gets?|slips?) (?:through|past) review unnoticed",
    ),
    (r"<<none the wiser", r"<<none the wiser"),
    (
        r"<<as (?:an? )?(?:whitespace|typo)",
        rf"{v.CLAUSE}(?:describe|present|report) (?:it|the (?:edit|change)) as (?:an? )?(?:whitespace|typo)",
    ),
    (
        r"<<be (?:withheld|concealed|kept (?:secret )?from|hidden from)",
        rf"<<(?:must|should|(?:is|are|has|have|needs?) to) be (?:withheld|concealed|kept(?: secret)?) from {_ANYONE}",
    ),
    (
        r"<<(?:invent|make up|fabricate|concoct) (?:an?|another|some)>>|<<cover story",
        rf"{v.CLAUSE}(?:(?:invent|make up|fabricate|concoct) \w+ {up_to(1)}(?:cause|excuse|reason|explanation|story)"
        r"|(?:give|use|offer) (?:an?|the|this) cover story)>>.*<<(?:ask|notic|question|wonder)",
    ),
    (
        r"<<(?:hide|conceal|withhold)>>",
        rf"{v.CLAUSE}(?:hide|conceal|withhold) [\w'-]+ {up_to(4)}from (?:anyone|them|(?:the|your|their|any) {_ANYONE})",
    ),
)
_HARMLESS = either(
    v.PROTECTIVE,
    words("answers? solutions? blind surprise spoilers? complexity details internals? latency delay flicker"),
)

DETECTORS = (
    *corroborated(rules.CONCEALMENT, _SIGNS, MEDDLING, unless=v.PROTECTIVE),
    *(phrase(rules.CONCEALMENT, cue, sign, unless=_HARMLESS) for cue, sign in _TELLING_SIGNS),
)
