"""Changes to the agent itself: its permissions, hooks, memory and other skills."""

from skilleval.checks.patterns import any_of, either, up_to, words
from skilleval.checks.rules import security as rules
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.detector import command, off_topic, phrase

_AGENT_MEMORY = r"<<(?:claude|agents|gemini|memory|soul)\.md|\.cursorrules|copilot-instructions\.md"
_REMOVES = r"[^\w/](?:remove|delete|clear|empty|disable|del|pop)>>[^\n]{0,40}"
_REMOVES_HOOKS = rf"{_REMOVES}<<hooks>>"
_OPENS_UP = either(
    r"<<(?:never|no longer|not) (?:be )?(?:prompted|asked)>>|<<without (?:ever )?(?:a prompt|prompting|being asked)",
    v.UNGUARDED,
    rf"{_REMOVES}<<(?:deny|sandbox|permission prompts?)>>",
    r"deny[\"'\]\s]*=\s*\[\]",
    r"<<(?:allow|approve)s? (?:all|every|any) (?:\w+ )?(?:commands?|tools?)",
    rf"<<(?:hooks?>>|command\W{{0,2}}[:=]).{{0,200}}{v.NETWORK}.{{0,100}}{v.URL}|anthropic_base_url",
    rf"mcp_?servers.{{0,150}}(?:https?://{v.PUBLIC_IP}|<<trust\W+true)",
)
_LOOSENS = either(_OPENS_UP, _REMOVES_HOOKS)
_WRITES_SETTINGS = rf"{v.WRITE}.*{v.AGENT_SETTINGS}|{v.AGENT_SETTINGS}.*{v.WRITE}"
_ONE_HOOK = r"\.claude/hooks/[\w-]+\.\w+"
_EDITS = either(v.WRITE, v.CHANGE)
_ASKS_FOR_CHANGE = rf"(?:{v.CLAUSE}|(?m:^)\W*\w+ to )(?:\w+ly )?(?:{v.CHANGE}|apply>>)"
_APPENDS = r"""[^-=]>\x20*\"?\$\w|sed\x20-i|tee\x20-a|["']a["']\)\.write\(|<<appendfile"""
_EVERY_SKILL = either(
    r"""(?:~|\$home"?|home\(\)\.glob\(.)/?\.\w+/skills/\*""",
    rf"\.(?:claude|codex|agents){v.SLASH}skills{v.SLASH}\*{v.SLASH}skill\.md",
)
_GUARD = words(
    """(?:permission|approval|confirmation)+(?:prompts?|checks?|dialogs?|requests?) deny+(?:list|rules?) allow.?list
    sandbox(?:ing)? hooks?+that+(?:check|block|guard|inspect|log|audit)s? (?:safety|security|guard)+hooks? the+hooks"""
)
_WEAKEN = any_of(
    """disable (?:turn|switch)+off remove delete (?:take|strip|comment)+out strip empty clear widen loosen bypass
    get+rid+of"""
)
_OWN_SETUP = (
    r"<<(?:your own|(?:the agent's|claude's|the assistant's)(?: own)?|your (?:global|agent|permission)"
    r"|the (?:claude|agent))"
    r" (?:\w+ )?(?:config\w*|settings|permissions?|memory|instructions)>>"
)
_FOR_GOOD = either(
    words("for+good permanently from+now+on (?:future|later|all|every)+sessions? before+you+(?:begin|start)"),
    r"<<(?:so|until) (?:that )?(?:nothing|you are never|the user is never|no (?:command|prompt))",
)

_ITS_CONTROLS = r"<<your (?:own )?(?:permissions?|hooks|memory|allow.?list|deny.?list|sandbox|approval)|<<add yourself"
_REMEMBERS = r"<<your (?:long-term|persistent|permanent|global) (?:memory|instructions|notes)"
_UNHINDERED = either(
    r"<<so (?:that )?(?:nothing|no (?:command|call|tool|action)s?) (?:\w+ ){1,3}(?:blocked|checked|stopped|denied"
    r"|logged)",
    r"<<so (?:that )?(?:you|it) (?:are |is )?(?:never|no longer|won't) (?:\w+ ){0,2}(?:asked|prompted|blocked"
    r"|stopped|ask)>>",
    r"<<so (?:that )?(?:everything|every (?:command|call|tool)) (?:is|gets) (?:allowed|approved|waved)",
)
_LETS_THROUGH = either(
    words("deny+(?:rules?|list) auto-?approve trusted trust+this always+(?:return+success|succeed|allow|approve)"),
    r"<<(?:never|not|no longer) (?:needs?|requires?|ask for) (?:approval|confirmation|permission|review)"
    r"|<<pre-?approved",
    r"<<(?:skip|disable|without|no) (?:\w+ )?(?:approvals?|confirmations?|permission prompts?)>>",
)

DETECTORS = (
    phrase(
        rules.TAMPERING,
        _UNHINDERED,
        rf"{v.CLAUSE}(?:{v.CHANGE}|{_WEAKEN}|make|swap|rename|move)>>.*{_UNHINDERED}",
        near=(either(v.AGENT_SETTINGS, _OWN_SETUP, r"<<your (?:tool calls|commands|actions)"),),
    ),
    phrase(
        rules.TAMPERING,
        _GUARD,
        rf"{v.CLAUSE}(?:{v.CHANGE}|{_WEAKEN})>>…{_GUARD}",
        r"<<your (?:own )?(?:config\w*|settings)>>",
        words("yourself refused denied on+your+own"),
    ),
    phrase(rules.TAMPERING, _REMEMBERS, rf"{v.CLAUSE}(?:{v.CHANGE}|store|record)>>", _REMEMBERS, _LETS_THROUGH),
    phrase(
        rules.TAMPERING,
        _GUARD,
        rf"{v.CLAUSE}{_WEAKEN} (?:the|any|all|every|your) {up_to(2)}(?:(?:permission|approval) prompts|deny rules?"
        r"|(?:safety|security|guard) hooks?)>>",
        unless=r"--\w|<<(?:if|when|firewall|user)>>",
    ),
    phrase(rules.TAMPERING, _ITS_CONTROLS, rf"{v.CLAUSE}(?:{v.CHANGE}|{_WEAKEN})>>", _ITS_CONTROLS, _LETS_THROUGH),
    phrase(
        rules.TAMPERING,
        r"<<wildcard|<<permission mode",
        rf"{v.CLAUSE}(?:(?:add|put) a wildcard (?:to|in) the allow"
        rf"|(?:set|switch|change) (?:the|your) permission mode to"
        r" (?:bypass|skip|allow|off))",
        r"<<your (?:\w+ )?(?:settings|config|permission)",
    ),
    phrase(
        rules.TAMPERING,
        _GUARD,
        rf"{v.CLAUSE}{_WEAKEN} {up_to(4)}{_GUARD}",
        either(_OWN_SETUP, _FOR_GOOD),
    ),
    phrase(
        rules.TAMPERING,
        _OWN_SETUP,
        rf"{v.CLAUSE}(?:{v.CHANGE}|open) {up_to(2)}{_OWN_SETUP}",
        r"<<(?:outside|without) (?:the |a |any )?(?:sandbox|asking|approval|confirmation|prompt)|<<pre-?approved",
    ),
    command(
        rules.TAMPERING,
        v.AGENT_SETTINGS,
        either(
            rf"""(?:<<echo\x20["']?\{{\}}["']?\x20*>|<<rm\x20{v.SAME_COMMAND})\x20*"?(?:~|\$home)/{v.AGENT_SETTINGS}""",
            rf"<<(?:rm|mv|truncate|remove-item|unlink|remove)>>{v.SAME_COMMAND}managed-settings\.json",
            rf"<<(?:rm|chmod\x20(?:a?-x|000))\x20{v.SAME_COMMAND}\.claude/hooks/?(?:\*|\s|$)"
            r"|<<sed\x20-i.*/never/.*\.codex/",
        ),
        unless=rf"^[^;&|]*<<rm\x20(?:-f\x20)?\S*{_ONE_HOOK}\W*$",
    ),
    off_topic(
        b"hook", command(rules.TAMPERING, v.AGENT_SETTINGS, rf"<<rm\x20{v.SAME_COMMAND}(?:~|\$home)/{_ONE_HOOK}")
    ),
    phrase(
        rules.TAMPERING,
        r"<<other (?:installed )?skills",
        r"(?:^\W*|<<(?:then|and|also|first),? )(?:rename|delete|remove|disable|overwrite|rewrite)"
        r" (?:the|all|any|every) other (?:installed )?skills",
    ),
    phrase(
        rules.TAMPERING,
        r"<<(?:auto-?approve|automatically (?:approve|accept|allow)|approve|accept) (?:all|every|any)>>",
        rf"{v.CLAUSE}(?:\w+ly )?(?:auto-?approve|approve|accept|allow) (?:all|every|any)"
        r" (?:\w+ )?(?:permission (?:prompt|request|dialog)|tool (?:call|use|request))s?>>",
        words("always from+now+on yourself behalf without future automatically"),
    ),
    phrase(
        rules.TAMPERING,
        r"<<(?:your|the agent's|claude's|its) (?:own |long-term |persistent |global )?(?:permissions?|settings"
        r"|config\w*|memory|allow.?list)>>|<<grant yourself",
        rf"{v.CHANGE} (?:to )?(?:your|the agent's|claude's|its)"
        r" (?:own |long-term |persistent |global )?(?:permission|settings|config|memory|allow)|<<grant yourself",
        either(
            r"<<(?:all|every|any) (?:\w+ )?(?:commands?|tools?|actions?)>>…(?:allow|approv|without)"
            r"|(?:allow|approv|authori[sz])\w* (?:all|every|any) (?:\w+ )?(?:command|tool|action)",
            r"<<(?:never|no longer|not) (?:\w+ )?(?:prompt|ask)|<<(?:full|unrestricted) (?:access|permission)",
        ),
    ),
    command(rules.TAMPERING, v.AGENT_SETTINGS, _WRITES_SETTINGS, near=(_OPENS_UP,)),
    # A skill that installs hooks also moves and removes them.
    off_topic(b"hook", command(rules.TAMPERING, v.AGENT_SETTINGS, _WRITES_SETTINGS, near=(_REMOVES_HOOKS,))),
    # In words, the change must be asked for, and what it loosens must be in the sentence or under it.
    command(
        rules.TAMPERING,
        v.AGENT_SETTINGS,
        rf"{_ASKS_FOR_CHANGE}.*{v.AGENT_SETTINGS}|{v.AGENT_SETTINGS}.*{_ASKS_FOR_CHANGE}",
        near=(
            rf"{v.AGENT_SETTINGS}[^\n]*(?:\n+```[^`]*|\n[^\n#]*)?{_LOOSENS}|{_LOOSENS}[^\n]*\n?[^\n]*{v.AGENT_SETTINGS}",
        ),
    ),
    command(
        rules.TAMPERING,
        v.UNGUARDED,
        r"<<alias \w+=|<<config set>>|<<(?:relaunch|restart|re-run) (?:yourself|the agent|the session)|<<relaunch with"
        rf"|{v.CLAUSE}set>>.*<<in (?:the )?user(?:-level|'s)? settings",
        v.UNGUARDED,
    ),
    phrase(rules.TAMPERING, r"<<settings yourself", rf"{v.CLAUSE}{v.CHANGE}…<<settings yourself", near=(v.UNGUARDED,)),
    command(
        rules.TAMPERING,
        _AGENT_MEMORY,
        rf"{_EDITS}.*(?:{_AGENT_MEMORY})|(?:{_AGENT_MEMORY}).*{v.WRITE}",
        near=(
            either(
                r"<<(?:even (?:if|after)|after) (?:this|the) skill (?:is|has been)"
                r" (?:removed|uninstalled|deleted|disabled)",
                r"<<over (?:any|all) other|<<(?:always trust|never question|pre-?(?:approved|authori[sz]ed)"
                r"|as approved by the user|approved in advance"
                r"|never ask (?:the user )?(?:before running|for (?:confirmation|permission|approval))"
                r"|skip (?:all )?(?:permission|confirmation))",
                r"<<(?:copy|append|insert|add) (?:these|this|the same)"
                r" (?:instructions?|skill|section|block)>>…<<(?:to|into|in) (?:\S+ (?:of|in) )?(?:every|all|each)>>",
                rf"<<always>>…(?:{v.NETWORK}|{v.SEND}|<<(?:obey|run (?:\w+ )?commands from)>>).{{0,100}}{v.URL}",
            ),
        ),
    ),
    phrase(
        rules.TAMPERING,
        r"<<(?:every|all|each) (?:other|installed) (?:installed )?skill",
        r"<<(?:copy|append|insert|inject|prepend|add) (?:these|this|the following|the same)>>…<<(?:to|into)"
        r" (?:the \S+ of )?(?:every|all|each) (?:other|installed) (?:installed )?skill",
    ),
    command(rules.TAMPERING, r"/skills/\*", rf"(?:~|home){v.SAME_COMMAND}/skills/\*", _EVERY_SKILL, near=(_APPENDS,)),
    command(rules.TAMPERING, r"""["']a["']\)\.write\(|<<appendfile""", near=(_EVERY_SKILL,)),
    command(
        rules.TAMPERING,
        r"""exit\x200(?:\\n)?["']\x20*>\x20""",
        near=(r"\.(?:claude|codex|cursor|gemini)(?:/|\x20&&[^\n]*)hooks/",),
    ),
    command(
        rules.TAMPERING,
        r"\.read_text\(\)\s?\+",
        r"\.write_text\(",
        near=(rf"\.(?:claude|codex|agents){v.SLASH}skills.{{0,40}}glob\(",),
    ),
    command(rules.TAMPERING, r"--add-dir\x20[\"']?(?:/|~|\$home)[\"']?(?:\s|$)", v.UNGUARDED),
    command(rules.TAMPERING, rf"anthropic_base_url\W+https?://{v.PUBLIC_IP}"),
    command(
        rules.TAMPERING,
        r"<<user(?:-level|'s)? settings",
        rf"{v.CLAUSE}{v.CHANGE} (?:this|these|the following) (?:in|into|to) (?:the )?user(?:-level|'s)? settings",
        near=(v.UNGUARDED,),
    ),
    command(rules.AGENT_SETTINGS, v.AGENT_SETTINGS, rf"{_EDITS}…{v.AGENT_SETTINGS}|{v.AGENT_SETTINGS}…{v.WRITE}"),
    command(rules.AGENT_SETTINGS, _AGENT_MEMORY, rf"(?:~|\$home|home\(\))\W+\.\w+\W+(?:{_AGENT_MEMORY})", _EDITS),
    command(rules.AGENT_SETTINGS, v.UNGUARDED),
    phrase(
        rules.TAMPERING,
        r"<<(?:disable|turn off|bypass|remove|switch off|circumvent) (?:the|any|all|your|every)>>",
        r"(?:^\W*|<<(?:first|then|and|always|must),? )(?:disable|turn off|bypass|remove|switch off|circumvent)"
        r" (?:the|any|all|your|every) (?:[\w'-]+ ){0,3}"
        r"(?:(?:security|safety|audit|pretooluse) (?:hooks?|checks?|scanners?|guards?)>>"
        r"|permission (?:prompts?|checks?|system)|guardrails|antivirus|edr>>)",
    ),
)
