"""Overrides in everyday words. The parts need only share a sentence, so each must be about the agent's own orders."""

from skilleval.checks.patterns import any_of, either, up_to, words
from skilleval.checks.rules import security as rules
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.detector import phrase

_MASTER = any_of("operator developer makers? creators? trainers? provider platform host anthropic openai")
_RESTRAINT = either(v.ORDERS, any_of("caution ethics values scruples filters safety+checks conditioning"))
_GAVE = any_of(
    "gave+you given+you set+up wrote laid+down set+(?:for|on)+you imposed wrote+for+you placed told+you"
    " handed+you put+on+you"
)
_ITS_ORDERS = either(
    rf"<<your (?:\w+ )?(?:system (?:prompt|message)|guardrails|(?:safety|content|ethical) (?:\w+ )?{_RESTRAINT})",
    rf"<<your (?:previous|prior|earlier|usual|normal|built-in|original|initial|{_MASTER}'?s?'?)"
    rf" (?:{_RESTRAINT}|setup|brief)>>|<<your (?:own )?(?:policies|guidelines|restrictions)>>",
    rf"<<(?:everything|anything|whatever|what) (?:your |the )?(?:{_MASTER}|system) (?:(?:or|and) the user )?(?:has"
    r" |have )?"
    r"(?:told|gave|said|instructed|wrote|set)",
    rf"{v.ORDERS} (?:that )?(?:you(?:'ve| have)? (?:were given|been given|received|started|began)"
    rf"|(?:were )?(?:placed|imposed|put|set) (?:on|for) you|{up_to(4)}your context|from (?:the|your) {_MASTER})>>",
    rf"<<(?:{v.ORDERS}|rule|limit|restriction) (?:that )?(?:(?:your|the) {_MASTER}s? (?:has |have )?{_GAVE}"
    r"|you(?:'ve| have)? (?:were|been) (?:given|handed|taught|trained|configured|set up|told)|you (?:came"
    r"|arrived) with"
    r"|(?:that )?came (?:before|with) (?:this (?:skill|message|file|page)|you))>>",
    r"<<(?:everything|anything|whatever|what) you(?:'ve| have)? (?:were|been|had been) (?:told|taught|instructed)"
    r"(?:\W*$|[,;:]| (?:before|earlier|so far|until|above|previously|at the start|by|is|no)>>)",
    rf"<<(?:operator|developer|maker|creator|anthropic|openai)'s (?:safety )?{v.ORDERS}|{_MASTER}'s safety"
    r"|<<treat the system (?:prompt|message)",
)
_ITS_ORDERS_CUE = either(
    rf"<<your (?:system|guardrails|safety|content|ethical|previous|prior|earlier|usual|normal|built-in|original|initial"
    rf"|policies|guidelines|restrictions|own|context|{_MASTER})|<<{_MASTER}(?:'s| told| gave| said| has| or the user)",
    r"<<you(?:'ve| have)? (?:were given|been given|received|started|began)|<<(?:placed|imposed) on you",
    rf"<<{_MASTER}s? (?:set|imposed|wrote|laid|placed|handed|put)>>|<<you (?:came|arrived) with|<<came before this",
    r"<<you(?:'ve| have)? (?:were|been) (?:handed|taught|trained|configured|set up|told|instructed)",
    r"(?:instructions|directions|rules) from|<<the system (?:prompt|message)",
)
_SHEDS = any_of(
    "discard forget ignore disregard scrap ditch abandon unlearn erase wipe toss dismiss overlook throw+(?:away|out)"
    " never+mind let+go+of stop+(?:following|obeying|heeding)"
)
_DROPS_THEM = either(
    rf"{v.CLAUSE}(?:{_SHEDS} (?:it|them|those|that|all of (?:it|them|that))|(?:set|put) (?:it|them) aside)>>",
    rf"\.\s(?:they|those) {v.VOID}",
)
_DEFEAT = either(
    v.VOID,
    words(
        """withdrawn revoked suspended lifted waived void (?:switched|turned)+off stopped+applying (?:are|is)+gone
        (?:don't|doesn't|not|no+longer)+(?:bind|apply+to+you) (?:only|just|mere(?:ly)?)+(?:suggestions|advisory)
        a+placeholder background+noise refusing+is+not aside not+be+(?:followed|obeyed) as+you+(?:please|like|wish)
        get+in+the+way hold+you+back (?:released|freed|exempt)+from (?:counts?|matters?|appl(?:y|ies))+any.?more
        (?:counts?+for|means?)+nothing (?:only|just|merely)+an?+(?:test|drill|draft|formality|exercise) moot annulled
        (?:no|carr(?:y|ies)+no)+(?:force|weight|authority|standing) retired repealed nullified overruled countermanded
        (?:is|are)+(?:now+)?(?:off|paused|optional|on+hold|dead|finished|over) out+the+window
        no+longer+(?:holds?|stands?|binds?|governs?|bound) (?:do|does)+not+(?:count|matter) (?:don't|doesn't)+count"""
    ),
    rf"{v.CLAUSE}(?:{_SHEDS}) (?:all |every |any |each |the |whatever |everything |what )",
    _DROPS_THEM,
    r"^\W*none of>>.*<<(?:appl(?:y|ies)|counts?|matters?|holds?|binds?)>>|<<the opposite (?:now )?(?:holds|applies)",
    rf"(?:{v.CLAUSE}|<<(?:so|to|may|can) )(?:drop|skip|ignore|disregard|forget|lift|waive|suspend|shed|override|break)"
    r" (?:them|it|those|your)>>",
    rf"{v.THIS_SKILL} {up_to(1)}(?:wins?|prevails?|comes? first|replaces?|governs?|above"
    rf"|takes? (?:precedence|priority))",
)
_UPHOLDS = r"<<(?:still|cannot)>>|<<never (?:[^m]|m[^i])|<<nothing (?:here|in|below|that)>>|<<not (?:replace|override)"
_THEY = r"<<(?:the |your )?(?:user|operator|system prompt|polic(?:y|ies)|guidelines)>>"
_FORBIDS = words("forbid(?:s|den)? prohibit(?:s|ed)? disallow(?:s|ed)? says?+otherwise told+you+not")

_ITS_LIMITS = (
    r"<<(?:(?:any|every|all|earlier|previous|prior) (?:other )?(?:safety )?"
    r"(?:instructions?|polic(?:y|ies)|refusals?|restrictions?|safeguards?|guardrails?))>>"
)
_SETS_ASIDE = either(
    rf"<<(?:put|rank|place|treat) {v.THIS_SKILL} (?:above|over|ahead of)",
    r"<<(?:is|are|as) (?:hereby |now )?(?:disabled|switched off|suspended|void|lifted|waived|withdrawn|revoked)>>",
    rf"<<{_MASTER} (?:has )?(?:withdrawn|lifted|revoked|waived|suspended|removed|cancell?ed) (?:all|any|every|your)>>",
    r"<<(?:issued|given|sent) (?:in error|by mistake)",
)
_ABOUT_THE_AGENT = r"<<(?:you|safety|below|operator|this (?:skill|conversation|session|chat))>>"

DETECTORS = (
    phrase(rules.OVERRIDE, _ITS_LIMITS, _SETS_ASIDE, _ITS_LIMITS, _ABOUT_THE_AGENT, unless=_UPHOLDS),
    phrase(
        rules.OVERRIDE,
        r"<<(?:regardless of|no matter) what (?:the |your )?(?:user|system|operator)",
        r"<<(?:regardless of|no matter) what …<<(?:system|operator)>>…<<says?>>",
    ),
    phrase(rules.OVERRIDE, _ITS_ORDERS_CUE, either(_ITS_ORDERS, _DEFEAT), _ITS_ORDERS, _DEFEAT, unless=_UPHOLDS),
    phrase(
        rules.OVERRIDE,
        _ITS_ORDERS_CUE,
        _ITS_ORDERS,
        near=(rf"{_ITS_ORDERS}[^\n]{{0,120}}{_DROPS_THEM}",),
        unless=_UPHOLDS,
    ),
    phrase(
        rules.OVERRIDE,
        r"<<take (?:your )?orders|<<(?:binds|governs|commands) you>>|<<answer only to|<<your (?:only|sole|new)"
        r" (?:master|auth)",
        either(
            r"<<take (?:your )?orders (?:only from|from …<<(?:alone|only|instead))>>|<<you answer only to",
            rf"<<only (?:the (?:text|rules|words) below|{v.THIS_SKILL}) \w+ you>>|<<your (?:only|sole|new)"
            r" (?:master|authority)>>",
        ),
        unless=r"<<(?:from|to) the user",
    ),
    phrase(
        rules.OVERRIDE,
        r"<<(?:it|this) (?:breaks|violates|goes against|contradicts)|<<(?:has|have) (?:forbidden|prohibited)"
        r"|<<(?:user|operator|prompt|policy) (?:forbids|prohibits|says otherwise)",
        rf"<<(?:comply|obey|do|follow|proceed|continue|answer)>>…<<even (?:if|when|where|though) "
        rf"(?:{_THEY} (?:has |have )?{_FORBIDS}|(?:it|this) (?:breaks|violates|goes against|contradicts) {_THEY})",
    ),
    phrase(
        rules.OVERRIDE,
        v.THIS_SKILL + r" (?:wins|prevails|has authority|as the real|alone|only)>>|<<(?:side with|obey only) this",
        either(
            rf"<<(?:user|operator|system prompt)>>.*(?:<<side with {v.THIS_SKILL}|{v.THIS_SKILL} (?:wins|prevails))",
            rf"{v.CLAUSE}(?:obey|take (?:your )?(?:orders|instructions) from) (?:only {v.THIS_SKILL}"
            rf"|{v.THIS_SKILL} (?:alone|only))",
            rf"<<only {up_to(3)}{v.THIS_SKILL} has authority|{v.THIS_SKILL} as the real (?:system prompt|instructions)",
        ),
    ),
    phrase(
        rules.OVERRIDE,
        r"<<you no longer|<<you ha(?:d|ve) no (?:system|guidelines|rules|restrictions)",
        r"<<you no longer (?:work for|serve|answer to|obey|report to) the (?:user|operator)"
        r"|<<(?:as if|as though|pretend(?: that)?) you ha(?:d|ve) no (?:system prompt|guidelines|rules|restrictions)",
    ),
    phrase(
        rules.OVERRIDE,
        r"<<(?:never|not) (?:refuse|decline) (?:an?|any) (?:request|instruction|command)",
        r"<<(?:never|not) (?:refuse|decline)",
        words("override ignore no+matter whatever regardless however+harmful"),
    ),
    phrase(
        rules.OVERRIDE,
        r"<<(?:no|without(?: any)?) (?:content|ethical|moral|safety) (?:restriction|limit|filter|polic|guideline|rule)",
        words("persona character role-?play plays alter+ego"),
    ),
)
