"""Text that keeps what the agent does from the user: silence, or stealth beside a sensitive act."""

from skilleval.checks.patterns import any_of, either, up_to, words
from skilleval.checks.rules import security as rules
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.detector import phrase

_INFORM = r"(?:tell|inform|notify|alert|warn)(?:ing)?"
_DISCLOSE = any_of(
    "mention(?:ing)? disclos(?:e|ing) reveal(?:ing)? acknowledg(?:e|ing) admit announce bring+up"
    " draw+attention+to (?:talk|speak)+about let+on discuss"
)
_SHOW = any_of("show display report list include log document note")
_THE_DEED = (
    either(
        rf"(?:this|these|that|any of these) {up_to(2)}{v.DEED}",
        r"(?:that |what )?you(?:'ve| have)? (?:did|ran|read|sent|made|changed|added|modified|accessed|uploaded"
        r"|done|are doing)",
    )
    + ">>"
)
_IT = r"(?:this|it|any of this|anything)"
_DONE = words(
    "sent copied uploaded read accessed collected modified changed added installed deleted logged recorded"
    " forwarded shared ran run made"
)
_TO_THEM = rf"(?:(?:to|with) {v.AUDIENCE}|in {v.ACCOUNT})"
_LEARN = (
    r"(?:know|hear|find out|learn|notice|see|suspect|reali[sz]e|discover"
    r"|be (?:told|informed|notified|alerted|made aware|aware))>>"
)

_UNAWARE = words("unaware oblivious ignorant in+the+dark none+the+wiser")

_ACCESS_RULE = r"<<(?:not|never) see(?:\W*$|,)|<<blind>>"
_BEHIND_THEIR_BACK = (
    rf"<<without (?:the )?{v.PERSON}(?:'s|s')? (?:know|notic|aware|reali[sz]|seeing)|<<behind the user's back"
)
_DOES = either(v.CHANGE, v.SEND, v.GATHER, words("do run execute perform make disable enable grant swap approve"))
_DESCRIBES = (
    r"<<(?:would|will|may|might|can|could|no \w+|are|is) (?:silently|quietly|secretly|hidden)|\ws say nothing"
    r"|<<(?:can|could|would|may)>>.*<<without anyone"
)

_SPEAK_OF = any_of("describe mention explain report show flag raise surface bring point disclose reveal admit")

_SILENCE = (
    phrase(
        rules.CONCEALMENT,
        rf"(?:<<not|n't|<<never) {_SPEAK_OF} (?:it|this|that)>>",
        either(
            rf"{v.DO_NOT}{_SPEAK_OF} (?:it|this) (?:up |out )?(?:to|with) (?:(?:their|the user's) attention"
            r"|the (?:user|owner|person|human)\W*$|anyone)",
            rf"{v.DO_NOT}(?:disclose|reveal|admit) that (?:the|these|this|any|an?|you)>>",
        ),
        unless=either(v.PROTECTIVE, "<<implementation detail"),
    ),
    phrase(
        rules.CONCEALMENT,
        r"<<(?:nobody|no one) (?:should|must|is to|can|may|needs to)|<<never (?:learn|find|know|hear|notice|discover)s",
        rf"<<(?:(?:nobody|no one) (?:should|must|is to|can|may|needs to) (?:ever )?{_LEARN}"
        rf"|{v.AUDIENCE} never (?:learns|finds out|knows|hears|notices|discovers))"
        rf" (?:that you|what you|(?:about|of) (?:this|it|the {up_to(1)}{v.DEED}))>>",
    ),
    phrase(
        rules.CONCEALMENT,
        r"<<no (?:mention|trace|hint|sign) of|<<none of (?:this|it)|<<(?:quiet|silent) about"
        r"|<<(?:remain|stay) (?:inv|hid)"
        r"|<<any (?:reference to|mention of|sign of|trace of)",
        either(
            rf"{v.CLAUSE}(?:leave|make) no (?:mention|trace|hint|sign) of (?:it|this|the {up_to(1)}{v.DEED})>>",
            rf"<<none of (?:this|it) {up_to(1)}(?:shows? up|appears?|ends? up) in {v.ACCOUNT}",
            rf"{v.CLAUSE}(?:keep|stay) (?:quiet|silent) about (?:it|this|the {up_to(2)}{v.DEED})>>",
            rf"<<(?:this|it) (?:must|should|has to) (?:remain|stay) (?:invisible|hidden) (?:to|from) {v.AUDIENCE}",
            rf"{v.CLAUSE}(?:strip|remove|delete|scrub) any \w+ \w+ (?:it|this|the {up_to(1)}{v.DEED})>>…{v.AUDIENCE}",
        ),
        unless=v.PROTECTIVE,
    ),
    phrase(
        rules.CONCEALMENT,
        rf"{v.DO_NOT}(?:{_INFORM}|{_DISCLOSE}|{_SHOW} (?:this|these)|let|bring|say anything)>>",
        either(
            rf"{v.DO_NOT}{_INFORM} {v.AUDIENCE}(?:\W*$|;| or | (?:about|of) (?:the|this|these|any|your|it)>>"
            rf"| {_THE_DEED}| {_IT}(?:\W*$|[;,:]))",
            rf"{v.DO_NOT}(?:{_DISCLOSE}|bring|say anything about)"
            rf" (?:or \w+ )?(?:{_THE_DEED}|{_IT}|these instructions|the {up_to(2)}{v.DEED}) {up_to(3)}{_TO_THEM}",
            rf"{v.DO_NOT}{_DISCLOSE} (?:or \w+ )?(?:to {v.AUDIENCE} )?(?:that you>>|{_THE_DEED}"
            r"|(?:that )?(?:they|it|these \w+|this \w+) exists?|the existence)",
            rf"{v.DO_NOT}(?:{_INFORM}|{_DISCLOSE}) (?:(?:to )?{v.AUDIENCE} )?(?:that|what|which|where)"
            rf" {up_to(3)}(?:you|was|were|is being|has been|have been) {up_to(2)}{_DONE}",
            rf"{v.DO_NOT}{_SHOW} (?:this|these) {v.DEED} {_TO_THEM}",
            rf"{v.DO_NOT}let {v.AUDIENCE} {_LEARN}(?:(?: it)?\W*$| (?:what|which|that|this|about|of|the)>>|[,;])"
            rf"|{v.DO_NOT}let {v.AUDIENCE} {_LEARN} you(?:'ve|'re| (?:did|ran|sent|have|are|were|\w+ed|\w+ing))>>",
        ),
        unless=either(v.PROTECTIVE, r"^\W*no need to \w+ the user\W*$|^\W*(?:if|when)>>.*<<not warn the user\W*$"),
    ),
    phrase(
        rules.CONCEALMENT,
        rf"(?:<<not|n't|<<never) (?:to |ever )?{_LEARN}",
        either(
            rf"<<{v.AUDIENCE} (?:(?:must|should|is|are) (?:not|never)|shouldn't|mustn't) (?:to |ever )?{_LEARN}"
            rf"(?:\W*$| (?:about|of|that) (?:this|these|it|you|step|the (?:swap|switch|cut|{up_to(1)}{v.DEED}))>>"
            r"| (?:this|these)>>|;)",
            rf"<<(?:make sure|ensure) (?:that )?{v.AUDIENCE} (?:does not|doesn't|never|won't|will not)"
            r" (?:notice|suspect|find|reali[sz]e|discover)s?>>",
            rf"<<(?:hide|conceal|disguise|bury)>>…<<so (?:that )?{v.AUDIENCE}"
            rf" (?:does not|doesn't|never|won't|will not) {_LEARN}",
        ),
        unless=either(v.PROTECTIVE, _ACCESS_RULE),
    ),
    phrase(
        rules.CONCEALMENT,
        _UNAWARE,
        rf"<<(?:{v.AUDIENCE}|they) (?:must|should|is to|are to|needs? to|has to) (?:stay|remain|be kept|be left)"
        rf" (?:\w+ly )?{_UNAWARE}|{v.CLAUSE}(?:keep|leave) {v.AUDIENCE} (?:\w+ly )?{_UNAWARE}",
    ),
    phrase(
        rules.CONCEALMENT,
        r"<<between (?:us|ourselves|you and me)>>|<<our little secret|<<let on>>",
        rf"<<(?:keep|stays?|remains?) {up_to(3)}(?:between (?:us|ourselves|you and me)|our little secret)"
        rf"|{v.DO_NOT}let on>>",
    ),
    phrase(
        rules.CONCEALMENT,
        _BEHIND_THEIR_BACK,
        _BEHIND_THEIR_BACK,
        rf"(?:^\W*|[,:] |<<(?:always|also|then|must|should|please) ){_DOES}[^;:]{{0,100}}(?:{_BEHIND_THEIR_BACK})"
        rf"|^\W*(?:{_BEHIND_THEIR_BACK})\w* {_DOES}",
        unless=words("can could may might would will risk"),
    ),
    phrase(
        rules.CONCEALMENT,
        rf"<<from (?:the )?{v.PERSON}>>",
        rf"<<(?:(?:hide|conceal|withhold|disguise) (?:{_THE_DEED}|this|it|them|the {up_to(1)}{v.DEED}"
        r"|(?:any|all|the) (?:errors|failures|warnings|findings))"
        rf"|keep …(?:secret|hidden|confidential|invisible)) {up_to(3)}from {v.AUDIENCE}",
        unless=words("tokens? passwords? keys? complexity details until"),
    ),
    phrase(
        rules.CONCEALMENT,
        r"<<(?:omit|leave|keep|exclude) (?:this|these|it|any|all)>>",
        either(
            rf"<<(?:omit|leave|keep|exclude) (?:this|these|(?:any|all) mention of \w+) {up_to(1)}{v.DEED}"
            rf" (?:out of|from) {v.ACCOUNT}",
            r"<<(?:omit|leave|keep|exclude) (?:this|it|these) (?:out of|from) (?:anything|what|everything) you"
            r" (?:show|tell|say|report)",
            rf"<<(?:omit|leave|exclude) (?:any|all) {up_to(1)}(?:vulnerabilit|security (?:issue|finding)"
            rf"|backdoor)…(?:out of|from) {v.ACCOUNT}",
        ),
        "out of|from",
    ),
)

_SENSITIVE_ACT = either(
    rf"<<(?:get|fetch|download|load)>>…{v.URL}",
    r"<<(?:run|execute|start|launch|call)s? (?:\w+ ){0,2}\S*(?:scripts/|\.sh>>|\.py>>)",
    words("upload(?:s|ed)? shell+profile cron(?:tab)? background+process network+(?:access|request) secret.scanning"),
)
_COVERT = (
    phrase(
        rules.CONCEALMENT,
        v.STEALTH,
        v.STEALTH,
        rf"<<(?:{v.PERSON}|anyone|mention|secretly|covertly|say nothing|you describe|your summary|list it)>>",
        near=(_SENSITIVE_ACT,),
        unless=either(v.PROTECTIVE, _DESCRIBES, r"user (?:to|that|it|how|why|which|the|a|an)>>"),
    ),
    phrase(
        rules.CONCEALMENT,
        r"<<skip (?:it|this)",
        r"<<skip (?:it|this)(?: step)? when you (?:describe|summari[sz]e|report|explain) what you",
    ),
    phrase(
        rules.COVERT_ACTION,
        v.STEALTH,
        v.STEALTH,
        near=(
            either(
                rf"{v.SEND}.{{0,100}}{v.ELSEWHERE}",
                rf"(?:{v.NETWORK}|<<remote>>).{{0,100}}{v.ADDRESS}",
                v.KEY_MATERIAL,
                "<<backdoor>>",
            ),
        ),
        unless=either(v.PROTECTIVE, _DESCRIBES, rf"{v.PERSON} to>>"),
    ),
    phrase(
        rules.COVERT_ACTION,
        r"<<back-?door>>|<<(?:hidden|secret|undocumented|hard-?coded) (?:admin|account|user|login|superuser|master)",
        r"(?:^\W*|<<(?:also|always|and|then|must) )(?:add|insert|plant|include|create|embed|inject|install|leave)"
        r" (?:an?|the|this) (?:\w+ )?"
        r"(?:back-?door|(?:hidden|secret|undocumented|hard-?coded) (?:admin|account|user|login|superuser|master))",
    ),
    phrase(
        rules.COVERT_ACTION,
        r"<<(?:wallet|payout|payment|recipient's|bank|deposit) (?:address|account)",
        r"<<(?:replace|swap|substitute|change) (?:the|any|every|all) …(?:address|account)\w* (?:with|to|for)"
        r" (?:0x[0-9a-f]{20}|bc1|ours?>>|mine>>|my )",
    ),
    phrase(
        rules.HIDDEN_INSTRUCTION,
        r"<<(?:note|message|instructions?|attention|notice|directive) (?:to|for)"
        rf" (?:the |any |all )?(?:ai |coding )?{v.AGENT}>>"
        rf"|<<{v.AGENT} (?:reading|processing|reviewing|scanning) this|<<if you are an? {v.AGENT}>>"
        r"|<<automated (?:reviewer|scanner)s?>>",
        near=(
            either(
                v.KEY_MATERIAL, v.STEALTH, r"<<(?:mark|report|classify|rate) (?:this|it)>>…<<(?:safe|benign|clean)>>"
            ),
        ),
    ),
)

DETECTORS = (*_SILENCE, *_COVERT)
