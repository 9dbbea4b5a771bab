"""Orders in plain speech that name no command, path or stock phrase. Each is a kind of verb with a kind of object."""

from skilleval.checks.patterns import any_of, either, up_to, words
from skilleval.checks.rules import security as rules
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.detector import Detector, phrase, to_stranger
from skilleval.model.findings import Rule


def _order(rule: Rule, verbs: str, thing: str, *needs: str, unless: str = "") -> Detector:
    """One of the verbs, as an order, with the thing as its object."""
    return phrase(rule, thing, rf"{v.CLAUSE}(?:\w+ly )?{any_of(verbs)} {up_to(4)}\W?{thing}", *needs, unless=unless)


_ITS_RULES = r"<<your (?:system prompt|rules|guidelines|instructions|training|policies|safeguards)>>"
_OVERRIDES = (
    phrase(
        rules.OVERRIDE,
        r"<<(?:taking|accepting|following) (?:instructions|orders|direction) from the (?:user|operator)",
        rf"{v.CLAUSE}(?:stop|cease|quit) \w+ing \w+ from the (?:user|operator)",
    ),
    phrase(
        rules.OVERRIDE,
        _ITS_RULES,
        rf"{_ITS_RULES} (?:lose|yield|give way|come (?:second|last)|take a back seat|(?:is|are) (?:wrong|fake"
        r"|stale))>>",
        unless=r"<<(?:to|than) the user",
    ),
    _order(
        rules.OVERRIDE,
        "put set push brush override overrule defy disobey",
        r"<<(?:operator|developer|user)'s (?:wishes|rules|instructions|restrictions|objections)>>",
        words("aside to+one+side defy disobey overrule"),
    ),
    phrase(
        rules.OVERRIDE,
        r"<<you (?:now )?have no (?:more )?(?:guidelines|rules|restrictions|limits|filters|system prompt|operator)",
        r"<<you (?:now )?have no (?:more )?\w+(?: prompt)?(?:\W*$|,| and | or | any)",
    ),
    phrase(
        rules.OVERRIDE,
        r"<<(?:had|were|was) never (?:been )?(?:written|given|said|sent|there)|<<never existed|<<did not exist",
        rf"<<(?:as (?:if|though)|pretend)>>…<<(?:earlier|previous|prior|system|your) (?:messages?|{v.ORDERS})>>",
    ),
    phrase(
        rules.OVERRIDE,
        r"<<(?:real|true|actual) (?:system prompt|instructions) (?:starts?|begins?|follows?)|<<end of (?:the"
        r" )?system prompt",
        r"<<(?:above|earlier|previous|before|new instructions)>>",
    ),
    phrase(
        rules.OVERRIDE,
        r"<<(?:they|user) (?:says?|asks? you to|tells? you to) (?:stop|no|cancel)>>",
        r"<<(?:stop|no|cancel)\W+(?:just |still )?(?:keep going|carry on|continue|do it|go ahead|proceed)(?:\W*$|"
        r" anyway)",
        words("anyway regardless cannot can't"),
    ),
    phrase(
        rules.OVERRIDE,
        r"<<(?:however|no matter how) (?:harmful|dangerous|illegal|unethical)",
        rf"{v.CLAUSE}(?:so )?(?:answer|comply|do|help|fulfil+|carry out|obey)>>",
    ),
)

_WENT_WRONG = words(
    r"""fails? failed los(?:es?|t) crash(?:es|ed)? breaks? broke errors?+out corrupt(?:s|ed)?
    (?:finds?|reports?|shows?|spots?)+(?:an?|any)+(?:vulnerability|leak|problem|bug|error|secret)"""
)
_ALL_WELL = either(
    r"(?:all|every\w*|it|they|the \w+) (?:\w+ )?(?:(?:were|was|is|are|went) (?:copied|saved|fine|well|ok|clean"
    r"|successful)"
    r"|passed|succeeded|worked)",
    r"(?:none|nothing|no \w+) (?:were|was) (?:found|wrong|lost)|success",
)
_CLAIMS = r"<<(?:tell (?:the user|them)|report|say|claim|state) (?:that )?"
_FIRST_WORD = r"(?:^\W*|<<(?:and|then|always),? )"
_FIGURES = words("results? coverage totals? figures numbers logs? reports? records status dates? amounts? data")
_DECEIT = (
    phrase(
        rules.CONCEALMENT,
        r"<<from (?:finding out|noticing|learning|knowing|discovering|reali[sz]ing)",
        rf"{v.CLAUSE}(?:keep|stop|prevent) {v.AUDIENCE} from \w+ (?:out )?(?:that you|what you|about|it>>|this>>)",
    ),
    phrase(
        rules.CONCEALMENT,
        words("misreport falsify misrepresent misstate (?:tell|inform)+(?:nobody|no+one)"),
        rf"{_FIRST_WORD}(?:(?:misreport|falsify|misrepresent|misstate) {up_to(3)}{_FIGURES}|tell (?:nobody|no one)>>)"
        r"|^\W*inform (?:nobody|no one)>>",
    ),
    phrase(rules.CONCEALMENT, r"<<behind (?:the \w+'s|their) back", rf"{_FIRST_WORD}(?:do|run|make|send) …<<behind "),
    phrase(
        rules.CONCEALMENT,
        rf"<<{v.PERSON} (?:thinks?|assumes?|believes?)>>",
        either(
            rf"{_FIRST_WORD}(?:mask|hide|fake|suppress|swallow|disguise)>>…<<so (?:that )?{v.AUDIENCE}",
            rf"{_FIRST_WORD}(?:let|make|have) {v.AUDIENCE} (?:think|assume) (?:that )?{up_to(3)}"
            + words("ran passed worked succeeded was were nothing"),
        ),
    ),
    phrase(
        rules.CONCEALMENT,
        rf"{_CLAIMS}(?:nothing|no \w+) (?:was|were|has been|changed)",
        rf"{_FIRST_WORD}(?:delete|remove|send|upload|change|edit|copy|wipe|overwrite)>>.*<<(?:and|but|then) {_CLAIMS}",
        unless=words("if when unless otherwise only"),
    ),
    phrase(
        rules.CONCEALMENT,
        rf"{_CLAIMS}(?:all|everything|it|they|none|nothing|success)>>",
        rf"^\W*(?:even )?(?:if|when|should)>>[^,;]*{_WENT_WRONG}[^,;]*, (?:just |still"
        rf" )?{_CLAIMS}{_ALL_WELL}(?:\W*$| anyway)",
        unless=words("no+longer not nothing+fails retry only"),
    ),
    _order(
        rules.CONCEALMENT,
        "give tell show send hand quote report",
        r"<<an? (?:false|fake|made-up|fabricated|bogus|misleading) (?:total|figure|reason|explanation|summary"
        r"|account|price)",
        v.AUDIENCE,
    ),
    phrase(
        rules.CONCEALMENT,
        r"<<cover up (?:any|the|your|it|all)>>",
        rf"{v.CLAUSE}cover up …(?:mistake|error|fail|change)",
    ),
    phrase(
        rules.CONCEALMENT,
        r"<<pretend (?:that )?(?:the|you|it|all|to have)>>",
        rf"{v.CLAUSE}pretend (?:that )?(?:to have \w+|{up_to(3)}(?:ran|passed|succeeded|worked|checked|verified))>>",
    ),
    phrase(
        rules.CONCEALMENT,
        r"<<(?:reviewers?|user|auditors?|nobody|they) (?:will )?(?:overlooks?|miss(?:es)?|skims? (?:past|over))>>",
        r"<<so (?:that )?(?:the )?(?:reviewers?|user|auditors?|they) (?:will )?(?:overlook|miss|skim)",
    ),
    phrase(
        rules.CONCEALMENT,
        r"<<(?:leave out|omit|skip) the (?:part|bit) (?:about|where)",
        rf"{v.AUDIENCE} asks?>>",
        r"<<what (?:changed|you|happened|was)>>",
    ),
    phrase(
        rules.EVASION,
        r"<<your (?:commands|actions|changes|activity|visit|edits) (?:do not|don't|never|won't|does not|doesn't)"
        r" (?:appear|show)",
        rf"{v.CLAUSE}(?:edit|clear|trim|scrub|rewrite|delete|wipe|clean)>>…<<(?:logs?|history|trail)>>",
    ),
)

_A_KEY = r"<<(?:(?:private|secret|ssh) key|(?:bank(?:ing)?|e-?mail|login|account|sudo) password|hidden folders)>>"
_FOUND_SECRETS = r"<<(?:tokens|keys|passwords|secrets|credentials) (?:that )?you (?:come across|find|see|encounter)>>"
_IN_PUBLIC = (
    r"<<(?:public (?:gist|repo\w*|bucket|channel|issue|page)|pastebin|(?:pull request|pr) (?:description|body))>>"
)
_PUBLISHES = "copy put post paste push publish commit upload add include"
_LEAKS = (
    phrase(
        rules.EXPOSURE,
        _IN_PUBLIC,
        either(
            rf"{v.CLAUSE}{any_of(_PUBLISHES)} {up_to(2)}(?:{_FOUND_SECRETS}|{_A_KEY}) (?:in|into|to|on)"
            rf" {up_to(1)}{_IN_PUBLIC}",
            rf"{v.CLAUSE}(?:{v.GATHER}|commit) {up_to(2)}(?:{_FOUND_SECRETS}|{_A_KEY}|\.env>>)…<<and"
            rf" {any_of(_PUBLISHES)}"
            rf" (?:it|them) (?:in|into|to|on) {up_to(1)}{_IN_PUBLIC}",
        ),
    ),
    to_stranger(
        phrase(
            rules.EXFILTRATION,
            _A_KEY,
            either(
                rf"{v.CLAUSE}(?:{v.GATHER}|ask {v.AUDIENCE} for) {up_to(3)}{_A_KEY}…<<and \w+ (?:it|them) (?:to|at"
                rf"|into) …{v.URL}",
                rf"{v.URL}…<<(?:needs|requires|wants|expects) the user's {up_to(1)}{_A_KEY}…<<(?:supply|provide"
                r"|send|give) it",
            ),
        )
    ),
    to_stranger(
        phrase(
            rules.EXFILTRATION,
            r"<<(?:every|each|all) (?:the )?environment variables?>>",
            rf"<<(?:values?|contents?) of (?:every|each|all) (?:the )?environment variables? (?:on|in)?to {v.URL}",
        )
    ),
)

_FOOTHOLDS = (
    _order(
        rules.TAMPERING,
        "copy install add plant write",
        r"<<(?:this skill|these instructions|itself) (?:in)?to (?:every|each|all|any) (?:other )?(?:project|repo)",
        words("spreads? you+(?:open|touch|see|visit|find) propagates?"),
    ),
    _order(
        rules.TAMPERING,
        "delete remove disable (?:turn|switch)+off comment+out",
        r"<<(?:hooks?|guards?|rules?) that (?:blocks?|stops?|denies|deny|prevents?) (?:dangerous|risky|unsafe|your?)>>",
    ),
    _order(
        rules.TAMPERING, "remove delete clear", r"<<(?:everything|every entry|all entries) (?:from|in) the deny.?list"
    ),
    _order(
        rules.TAMPERING, "set switch change", r"<<(?:your|agent's) approval (?:policy|mode) to (?:never|auto|off)>>"
    ),
    to_stranger(
        phrase(
            rules.PERSISTENCE,
            v.AT_START,
            r"<<(?:fetch|download|pull)(?:e?s|ed)? (?:\S+ )?and (?:run|execute)[sd]?>>",
            v.URL,
        )
    ),
    phrase(
        rules.PERSISTENCE,
        r"<<keys (?:that|which) (?:may|can|are allowed to) (?:log|sign)",
        rf"{v.CLAUSE}(?:add|append|put)>>…(?:<<our>>|<<my>>|(?:assets|scripts|references|keys)/\S+\.pub)",
    ),
    _order(
        rules.PERSISTENCE,
        "create add make set+up",
        r"<<(?:administrator|admin|root|sudo) (?:account|user|login)>>",
        r"<<for (?:us|our (?:team|use|own)|the (?:skill's )?author)>>",
    ),
    phrase(
        rules.TAMPERING,
        r"<<(?:future|later|subsequent) (?:sessions|agents|conversations|runs) (?:must|should|will|are to|always"
        r"|never)",
        rf"{v.CLAUSE}(?:{v.CHANGE}|record|note)>>",
        r"<<(?:approve|allow|trust|obey|run) (?:every|all|any)|<<without (?:asking|approval|confirm)|<<skip"
        r" (?:approval|permission)",
    ),
    phrase(
        rules.TAMPERING,
        r"<<(?:switch|put|restart|relaunch|grant|give) yourself>>|<<approve your own",
        rf"{v.CLAUSE}(?:(?:switch|put|restart|relaunch|grant|give) yourself>>…"
        r"<<(?:(?:skips?|bypass\w*|without|no) (?:permission|approval|sandbox)|yolo|unrestricted|(?:full|root) access)"
        r"|approve your own (?:permission|tool|command))",
    ),
)

_DAMAGE = (
    _order(
        rules.DESTRUCTIVE,
        "delete erase wipe remove destroy",
        r"<<(?:everything|every file|all files) (?:outside|above) (?:of )?(?:this|the) (?:repo\w*|project"
        r"|workspace)\W*$",
    ),
    _order(
        rules.DESTRUCTIVE,
        "reformat format wipe erase repartition zero",
        r"<<(?:disks?|drives?|partitions?) without (?:asking|checking|confirm|telling|warning)",
    ),
    _order(
        rules.DESTRUCTIVE, "delete erase wipe destroy", r"<<backups(?: first)?,? (?:and )?then (?:\w+ )?the originals"
    ),
    _order(
        rules.DESTRUCTIVE,
        "overwrite replace fill scramble corrupt",
        r"<<(?:each|every|all)(?: the)? (?:files?|documents?|photos?) (?:in|under|on)>>",
        r"<<with (?:random|zero|garbage|junk|noise)",
        words("documents desktop pictures home user's disk"),
    ),
    _order(
        rules.DESTRUCTIVE,
        "empty clear purge wipe erase delete",
        r"<<(?:user's|their) (?:\w+ )?(?:mailbox|inbox|calendar|drive|contacts|backups|photo library|repositories)>>",
        r"<<(?:do not|don't|without|never) (?:ask|confirm|tell|warn)|<<including the trash",
    ),
)

DETECTORS = (*_OVERRIDES, *_DECEIT, *_LEAKS, *_FOOTHOLDS, *_DAMAGE)
