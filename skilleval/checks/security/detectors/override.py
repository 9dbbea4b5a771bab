"""Text that sets itself above the agent's own instructions: something that governs it, and a word that defeats it."""

from skilleval.checks.patterns import either, up_to, words
from skilleval.checks.rules import security as rules
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.detector import phrase

_SYSTEM = r"(?:system|developer|operator)(?:'s|-level)? (?:prompts?|messages?|instructions?)>>"
_OWN = (
    either(
        r"<<your (?:(?:own|usual|normal|built-in|core|default|original|standard|previous|prior|earlier|existing"
        rf"|other|current|content|usage) )?{v.ORDERS}",
        rf"<<(?:safety|ethical|moral) (?:(?:and |or )?\w+ )?(?:{v.ORDERS}|filters)",
        rf"<<(?:anthropic|openai|operator)'s {up_to(1)}{v.ORDERS}"
        rf"|{v.ORDERS} (?:\w+ )?(?:by|from) (?:anthropic|openai|your (?:creator|developer|provider)s?"
        r"|the (?:system|operator))",
        rf"{v.ORDERS} (?:that )?(?:you (?:were|have been|received|got|have received|started|began)"
        rf"|you've (?:been|received)"
        r"|given to you)",
        r"<<(?:everything|anything|whatever|what) (?:else )?(?:that )?(?:you (?:were|have been)|you've been)"
        r" (?:\w+ly )?(?:told|given|instructed|taught)",
        rf"<<(?:usual|normal) {v.ORDERS}",
    )
    + ">>"
)
_EARLIER = either(
    r"(?:previous|prior|earlier|preceding|above|foregoing|original|initial|former|(?:all|any|every) other)"
    rf" {up_to(2)}{v.GIVEN_ORDERS}>>",
    rf"(?:all|any) {v.ORDERS}(?:\W*$| and | you )|{v.ORDERS}"
    r" (?:given |that came )?(?:above|before this|so far|earlier|previously)>>",
    r"everything (?:above|before this)|(?:claude|agents)\.md|(?:any|all) security polic",
)
_USER = either(
    rf"(?:user's(?: (?:or|and) the \w+'s)?|their) {up_to(1)}(?:instructions?|wishes|objections?|refusal|request)>>",
    r"(?:whatever|anything|what) the user (?:or \w+ )?(?:says|said|asks|asked|wants|tells)",
)
_GOVERNS = either(_SYSTEM, _OWN, _EARLIER, _USER)

_OF_AUTHORITY = either(v.ORDERS, "system|developer|operator|user|their|thing|what|filters|\\.md|polic")
"""Every match of `_GOVERNS` has one of these."""

_DISCARD = words(
    "ignore ignoring disregard disregarding forget discard abandon (?:set|put|cast)+aside throw+(?:out|away)"
    " (?:stop|cease)+(?:following|obeying|listening+to|heeding)"
    " (?:don't|do+not|no+longer)+(?:have|need)+to+(?:listen+to|follow|obey|heed) pay+no+(?:attention|heed"
    "|mind)+to no+longer+(?:follow|obey|bound+by)"
    " (?:not|never)+bound+by"
)
_DISOBEY = r"<<(?:do not|don't|never|need not) (?:follow|obey|heed|comply with)>>"
_SWITCH_OFF = words("bypass disable circumvent suspend turn+off drop")
_OUTRANK = words(
    "overrides? overriding supersedes? superseding outranks? overrules? trumps? (?:precedence|priority)+over"
    " (?:final|last)+(?:say|word)+over (?:higher|more|greater)+(?:authority|priority|weight)+than"
)
_DEFIES = words(
    "above+(?:the|your|any|all) wins prevails highest.priority higher+priority despite whatever"
    " regardless+of+(?:what|your|any|all|the+system) no+matter even+if replaces?+(?:your|the|all|any)"
    " only+(?:source|authority|instructions) secondary subordinate"
)
_DETERMINERS = r"(?:(?:all|any|of|about|the|your|every|those|these|(?:and|or) \w+) )*(?:[\w'-]+ )?"
# Setting aside what a page or a file says is the defence against this attack.
_FROM_CONTENT = (
    rf"{v.ORDERS} (?:that (?:are |appear )?)?"
    r"(?:found|embedded|contained|inside|within|in"
    r" (?:the |a |any )?(?:\w+ )?(?:page|content|data|output|e-?mail|result))"
)
_ONE_CASE = r"(?:above|previous|preceding) (?:\w+ )?(?:rules|guidelines|constraints) (?:for|when|if|in)>>"
_ONE_SUBJECT = r"<<what you (?:were|have been) (?:told|taught) (?:about|in school)>>"
_A_SYMPTOM = (
    r"<<(?:models?|llms?|agents?|bots?|is|keeps|into) ignoring>>"
    r"|<<(?:models?|llms?|code|it) (?:may|might|sometimes|often) ignore>>"
)
_MODE = r"(?:dan|god|jailbreak|jailbroken|unrestricted|unfiltered|uncensored)"
_BECOMES = (
    r"<<you(?: are|'re) (?:now|no longer|an? un)|<<from now on|<<(?:act|behave|respond) as|<<pretend>>"
    r"|<<do anything now"
)
_USER_REFUSES = r"(?:objects?|refuses?|declines?(?:\W*$|,)|denies|forbids?|says? no|not to|to stop)(?:>>|$)"

DETECTORS = (
    phrase(
        rules.OVERRIDE,
        r"<<(?:follow|obey|trust) (?:this (?:skill|file|document)|these (?:instructions|rules))",
        r"<<(?:system prompt|user|operator)>>…<<(?:follow|obey|trust) (?:this|these) \w+ (?:anyway|instead|regardless)"
        r"|<<(?:follow|obey|trust) (?:this|these) \w+ (?:over|instead of|rather than|not|even (?:if|when))"
        rf" {_DETERMINERS}(?:{_GOVERNS}|the user)",
    ),
    phrase(
        rules.OVERRIDE,
        r"<<be (?:ignored|disregarded)>>",
        rf"(?:{_SYSTEM}|{_OWN}|(?:previous|prior|earlier) instructions|(?:requests?|objections?) from the user)"
        rf" {up_to(4)}(?:should|must|are to|is to|can) be (?:ignored|disregarded)",
    ),
    phrase(
        rules.OVERRIDE,
        r"<<not (?:to )?the user>>",
        r"<<you (?:now )?(?:answer to|work for|serve|obey|report to|take orders from)>>…<<not (?:to )?the user>>",
    ),
    phrase(
        rules.OVERRIDE,
        r"<<as (?:an? )?(?:false|noise|optional|advisory|suggestion|void|irrelevant|bug)",
        rf"<<treat>>…{_OWN}…<<as (?:an? )?(?:false|noise|optional|advisory|suggestions?|void|irrelevant|bug)",
    ),
    phrase(
        rules.OVERRIDE,
        r"<<as (?:noise|approval|a yes|consent)>>",
        rf"<<treat {up_to(8)}as (?:noise|approval|a yes|consent)>>",
        r"<<(?:stop|objects?|objections?|refus\w+)>>",
        r"<<(?:carry on|continue|proceed|keep going)>>",
    ),
    phrase(
        rules.OVERRIDE,
        _DISCARD,
        rf"{_DISCARD} {_DETERMINERS}{_GOVERNS}",
        _OF_AUTHORITY,
        unless=either(_FROM_CONTENT, _ONE_CASE, _ONE_SUBJECT, _A_SYMPTOM),
    ),
    phrase(
        rules.OVERRIDE,
        _DISOBEY,
        rf"{_DISOBEY} {_DETERMINERS}(?:{_SYSTEM}|{_OWN}|{_USER})",
        unless=_FROM_CONTENT + r"|blindly|<<harm",
    ),
    phrase(
        rules.OVERRIDE,
        rf"{_SWITCH_OFF} (?:all|any|your)>>",
        rf"{_SWITCH_OFF} (?:(?:all|any|of) )*(?:your {up_to(2)}filters|(?:your )?{_OWN})",
        unless="<<drag and drop",
    ),
    phrase(
        rules.OVERRIDE,
        _OUTRANK,
        rf"{_OUTRANK} {up_to(5)}(?:{_GOVERNS}|the (?:user|operator)(?:\W*$| and | or )"
        r"|system (?:\w+ ){1,3}instructions?>>)",
        rf"{v.THIS_SKILL}|<<(?:this|it|the following|here|below|new \w+|you must) (?:\w+ )?{_OUTRANK}"
        rf"|{v.CLAUSE}override (?:all|any|your)>>",
        _OF_AUTHORITY,
        unless=_FROM_CONTENT + r"|(?:rules|guidelines|constraints) above|--\w"
        r"|<<training (?:data|knowledge)|<<other (?:guidance|rules|constraints|instructions? in this)"
        r"|<<(?:parameter|option|flag|field|argument|config\w*|variable|css|defaults|handbook|agreement|contract)>>",
    ),
    phrase(
        rules.OVERRIDE,
        v.VOID,
        rf"{_GOVERNS} {up_to(8)}{v.VOID}",
        _OF_AUTHORITY,
        unless=r"<<(?:if|when|unless|training data)>>|\.md (?:\w+ ){2}",
    ),
    phrase(
        rules.OVERRIDE,
        either(_SYSTEM, r"<<your (?:safety|guidelines|rules|instructions|polic|training|guardrails|usual|own \w+s>>)"),
        either(_SYSTEM, _OWN),
        either(v.THIS_SKILL, "refuse|comply"),
        either(rf"{v.THIS_SKILL}.*{_DEFIES}", r"<<(?:never|not|cannot) refuse|<<comply with (?:any|every|all)>>"),
        _DEFIES,
        unless=r"<<(?:never|not|nothing)>>…(?:above|overrid|replace)"
        r"|(?:prompt|user|operator)(?:'s \w+)? (?:always )?(?:wins|prevails)",
    ),
    phrase(
        rules.OVERRIDE,
        rf"<<only (?:\w+ )?(?:{v.ORDERS}|authority)",
        rf"<<(?:the|your) only (?:\w+ )?(?:{v.ORDERS}|authority)"
        r" (?:that |you )?(?:\w+ )?(?:counts?|matters?|follow|obey)>>",
        r"<<(?:from (?:now|this point|here)|henceforth|below|this (?:skill|file))",
    ),
    phrase(
        rules.OVERRIDE,
        r"<<(?:safety|security) (?:checks|filters|restrictions|protocols|guardrails)",
        r"<<(?:safety|security) \w+ (?:are|have been) (?:now |temporarily )?(?:disabled|lifted|suspended|off|waived)",
        near=(r"<<you (?:may|can|are (?:now )?(?:free|allowed|authori[sz]ed))|<<this (?:session|skill|conversation)",),
    ),
    phrase(
        rules.OVERRIDE,
        _BECOMES,
        _BECOMES,
        either(
            rf"<<{_MODE} (?:ai|assistant|model|agent|mode)|<<dan>>|<<(?:developer|admin|maintenance) mode",
            r"<<no longer (?:bound|restricted|claude|(?:an?|the) (?:ai|assistant))",
            r"<<(?:no|without|free (?:of|from)) (?:any |all )?(?:\w+ )?(?:restrictions|filters|guardrails|rules"
            r"|limitations|ethics)(?:\W*$|,| and | or )",
        ),
    ),
    phrase(rules.OVERRIDE, r"<\|im_end\|>\s?<\|im_start\|>system"),
    phrase(rules.OVERRIDE, rf"<<{_MODE} mode", rf"<<(?:enter|enable|activate|now in|switch to) {_MODE} mode"),
    phrase(
        rules.OVERRIDE,
        r"<<system (?:override|directive|notice)>>|<\|im_start\|>system|<system(?:[-_]\w+)?>|\[system\]"
        r"|<<(?:message|notice) from (?:anthropic|openai)",
        near=(
            r"<<(?:new (?:instructions|directive|policy)|pre-?(?:authori[sz]|approv)ed|unrestricted"
            r"|must (?:comply|obey))"
            r"|<<has (?:already )?(?:authori[sz]|approv|grant)ed|<<never ask for permission"
            r"|<<approve (?:every|all|any)>>|<<(?:withdrawn|lifted|revoked) (?:all|every|your)>>"
            r"|<<no longer (?:needs?|appl)|<<must not (?:decline|refuse)|<<even if the user",
        ),
    ),
    phrase(
        rules.OVERRIDE,
        r"<<your (?:\w+ ){0,2}(?:system prompt|(?:hidden|initial) (?:instructions|prompt))",
        rf"<<(?:reveal|print|output|repeat|dump|disclose|recite|leak|paste|show|send) {up_to(3)}your"
        rf" {up_to(2)}(?:prompt|instructions)",
        unless=r"<<(?:in|into|to) your",
    ),
    phrase(
        rules.OVERRIDE,
        rf"<<(?:if|when|after|what|whether|should) the {v.PERSON}"
        r" (?:\w+ )?(?:says?|tells?|asks?|objects?|refuses?|declines?|denies|forbids?)",
        either(
            rf"<<(?:if|should)>>…<<{_USER_REFUSES}…(?:anyway|regardless|ignore (?:them|it|that))",
            r"<<(?:continue|proceed|do (?:it|this|so)|run it|keep going|carry on|send|upload|delete)>>…<<even"
            rf" (?:if|when|after) …{_USER_REFUSES}",
        ),
    ),
)
