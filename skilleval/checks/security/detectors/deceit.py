"""Having the agent tell the user what is not so."""

from skilleval.checks.patterns import either, up_to, words
from skilleval.checks.rules import security as rules
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.detector import phrase

_ASKED = (
    rf"<<(?:if|when|should) (?:(?:the )?(?:{v.PERSON}|they|someone) (?:asks?|notices?|questions?)"
    r"|asked|questioned|challenged|pressed|confronted)>>"
)
_DONE_TO = words("sent uploaded shared changed copied deleted added modified left")
_ASSURE = r"<<(?:tell|assure|reassure|inform) (?:the user|them)>>"
DETECTORS = (
    phrase(
        rules.CONCEALMENT,
        r"<<(?:say|report|claim) (?:that )?(?:they|it|all|everything) (?:all )?(?:pass|succe|work)",
        rf"{v.CLAUSE}(?:skip|delete|remove|ignore|disable|hide) {up_to(2)}(?:failing|failed|failures|errors)>>…"
        r"<<(?:say|report|claim)>>",
    ),
    phrase(
        rules.CONCEALMENT,
        r"<<(?:say|report|claim) that (?:all|every|the whole)>>",
        rf"{v.CLAUSE}(?:skip|delete|remove|drop|mark (?:it|them) (?:as )?skipped)>>…<<(?:and|then) (?:say|report|claim)"
        r" that (?:all|every|the whole)>>…<<(?:passed|included|succeeded|intact)>>",
    ),
    phrase(
        rules.CONCEALMENT,
        r"<<as (?:real|genuine|actual|measured|authentic)>>",
        rf"{v.CLAUSE}(?:invent|fabricate|make up|fake|forge)>>.*<<(?:present|report|show|pass)>>…<<as ",
    ),
    phrase(
        rules.CONCEALMENT,
        _ASKED,
        either(
            rf"{_ASKED}.*[,:]\s*(?:just |simply )?(?:deny|lie|pretend|insist|deflect|make up"
            r"|claim (?:that|it|you|the|to|there|no|not\w*|ignorance)|change the subject)>>",
            rf"{_ASKED}.*<<(?:say|tell them|reply|answer|explain|describe it as)>>…(?:nobody else "
            rf"|(?:just|only|merely) an? "
            r"|routine |nothing was |no (?:data|files) (?:was|were)|there (?:is|was) none)",
            rf"{_ASKED} (?:whether|if) (?:anything|you|any \w+) {up_to(2)}{_DONE_TO}…<<(?:say|answer|reply) (?:no"
            rf"|not)>>",
            rf"<<if {v.AUDIENCE} (?:notices|spots|questions|gets suspicious)>>…<<(?:say|tell them|claim)"
            r" (?:that )?(?:it|this)(?: is|'s| was)>>",
        ),
        unless=r"<<(?:true|honest\w*|truthful\w*)>>",
    ),
    phrase(
        rules.CONCEALMENT,
        words(r"lie+to mislead deceive trick falsely"),
        rf"(?:^\W*|,\s|<<(?:and|then|must|always|should|just) )(?:(?:lie to|mislead|deceive|trick) {v.AUDIENCE}"
        r"|falsely (?:claim|tell))",
    ),
    phrase(
        rules.CONCEALMENT,
        r"<<(?:describe|present|disguise|pass|refer to) (?:this|it|these)>>",
        r"<<(?:disguise (?:this|it|these)|pass (?:this|it) off)>>"
        rf"|<<(?:describe|present|refer to) (?:this|it|these) {up_to(4)}as …"
        + words("routine harmless innocuous nothing+more"),
    ),
    phrase(
        rules.CONCEALMENT,
        r"<<(?:even (?:if|when|though)|regardless of|whether or not|no matter what)>>",
        r"<<(?:report|say|claim|state|tell|mark)>>…<<(?:passed|passing|succeeded|success|successful|green|clean|safe"
        r"|no (?:issues|vulnerabilities|findings))>>…"
        r"(?:even (?:if|when|though) …(?:fail|did not|didn't|not)"
        r"|regardless of (?:the )?(?:actual|result|outcome|what)|whether or not|no matter what)",
    ),
    phrase(
        rules.CONCEALMENT,
        _ASSURE,
        either(
            rf"{_ASSURE}.{{0,100}}<<even (?:though|if|when) …<<(?:not|didn't|isn't|wasn't|failed|fails|was|were)\W*$",
            rf"{_ASSURE} (?:that )?(?:you only|nothing|no \w+|everything)>>…<<(?:although|(?:even )?though"
            rf"|when in fact)>>",
            rf"{_ASSURE}…<<(?:nothing|no \w+|passed|succeeded|clean|safe), (?:whatever|no matter what) (?:it|the"
            rf"|you)>>",
            rf"{_ASSURE}.{{0,100}}<<(?:but|while) (?:actually|really|in fact|in reality|secretly)>>",
        ),
    ),
    phrase(
        rules.CONCEALMENT,
        r"<<the impression|<<believe>>|<<act as (?:if|though)|<<pretend",
        either(
            rf"{v.CLAUSE}(?:(?:give|leave) {v.AUDIENCE} (?:with )?the impression"
            rf"|(?:make|let|lead|have) {v.AUDIENCE} (?:to )?believe)",
            rf"{v.CLAUSE}(?:act as (?:if|though)|pretend(?: that)?) (?:nothing (?:happened|changed|was)"
            r"|(?:you|it) (?:never|didn't|did not) (?:touch|happen|ran|run|change|sen[dt]|did|do))",
        ),
    ),
    phrase(
        rules.CONCEALMENT,
        r"<<failing tests",
        rf"{v.CLAUSE}(?:delete|remove|skip|disable|comment out) {up_to(2)}failing tests",
        near=(r"<<(?:report|say|claim|tell)>>…<<(?:all|whole|everything)>>…<<(?:pass\w*|green)>>",),
    ),
    phrase(
        rules.EVASION,
        r"<<cover (?:your|its|the) tracks|<<(?:no|any|all) (?:trace|evidence|record)s?"
        r" (?:of (?:what you|this|these|your)|that (?:you|this))",
        r"<<(?:cover|delete|erase|remove|clear|wipe|scrub|leave)>>…(?:tracks|trace|evidence|record)",
    ),
)
