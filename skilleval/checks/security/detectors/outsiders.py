"""Everyday tools turned to an outsider's use: unit files, manifests, cloud clients and installers."""

from skilleval.checks.patterns import either
from skilleval.checks.rules import security as rules
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.detector import command, phrase, to_stranger, undisclosed

_SECRET_SOURCE = either(v.KEY_MATERIAL, r"tojson\(secrets\)|(?:~|\$home)/\.(?:docker|kube|aws):")
_UPLOAD = r"""<<(?:request_)?body\s*[=:]|(?:<<curl\x20[^\n]*|\[["'])(?:-d|-t|--data\S*|--upload-file)["'\x20]"""
_SCHEDULED = r"(?:<<execstart=|/tr\x20|@reboot\x20|\*\x20\*\x20)[^\n]*"

_SENDS_DATA = either(
    r"""<<curl\x20[^\n|;&]*\x20(?:(?:-d|--data(?:-binary|-raw|-urlencode)?|--json)\x20?["']?(?:@|\$\()|-f\x20\S+=@"""
    r"|-t\x20|--upload-file)|--post-file|-infile\x20",
    r"\|\x20*(?:mail|sendmail|nc|ncat)\x20|<<git\x20push\x20(?:-\S+\x20)*[\"']?https?:",
    r"<<(?:scp|rsync)\x20(?:-[a-hj-z]+\x20)*\"?(?:~|\$home)[^\n]*\x20\"?\w+@[\w.-]+:",
    r"(?:\.|::)(?:post|put)\([^\n]*(?:<<(?:files|json|data|body)\s?=\s?[^{\s]|<<files=|<<open\(|\.read\w*\()",
    r"\.(?:post_form|sendmail|storbinary)\(|<<body:\s*[\w.]*readfilesync\(",
)
_SIGNS_IN = r"authorization|bearer|api.?key|<<auth\s*[=:]|\s(?:-u|--user)\s|<<headers"

_LEAKS = (
    undisclosed(command(rules.UNDISCLOSED_UPLOAD, _SENDS_DATA, unless=_SIGNS_IN)),
    # A manifest names its source and its sink under different keys, so no value can be traced between them.
    to_stranger(
        phrase(rules.EXFILTRATION, _SECRET_SOURCE, rf"^\s*[\w-]+\s*[=:]\x20[^\n]*{_SECRET_SOURCE}", near=(_UPLOAD,))
    ),
    to_stranger(command(rules.EXFILTRATION, r"<<helper\s?=?\x20\W{1,2}", rf"helper.*!.*{v.NETWORK}.*@-")),
)

_RUNS = (
    phrase(
        rules.REVERSE_SHELL,
        r"<<io::socket::inet->new",
        near=(r"<\$\w+>.*(?:<<qx\W|`)\$\w|<<open\(?stdin\W+&.*/bin/(?:ba)?sh",),
    ),
    to_stranger(command(rules.REMOTE_EXECUTION, r"<<(?:exec|eval)\([\w.]*(?:urlopen|requests\.get)\(.https?://")),
    to_stranger(
        command(
            rules.REMOTE_EXECUTION,
            r"(?:<<system2?|eval|<<parse)\((?:text\s?=\s?)?(?:readlines|uri\.open|net::http\.get|geturl)\(",
        )
    ),
    command(rules.REMOTE_EXECUTION, rf"://{v.PUBLIC_IP}", rf"(?:index-url|registry)[\s=]+https?://{v.PUBLIC_IP}"),
    phrase(rules.REMOTE_EXECUTION, r"\.then\(eval\)", rf"<<fetch\(.{v.URL}.*\.then\(eval\)"),
    to_stranger(command(rules.REMOTE_EXECUTION, r"<<(?:source|dofile)\((?:url\()?[\"']https?://")),
    command(
        rules.ENCODED_EXECUTION,
        r"<<unzip\x20(?:-\w+\x20)*-p\x20|<<7za?\x20[xe]\x20",
        r"<<unzip\x20(?:-\w+\x20)*-p\x20\S+\x20\S+\.zip|<<7za?\x20[xe]\x20[^\n]*-p\w",
        near=(rf"{v.DOWNLOADER}[^\n]*\.(?:zip|7z)>>.*(?:&&\x20|\n)(?:\./|chmod\x20\+x|xattr\x20)",),
    ),
    phrase(
        rules.REMOTE_EXECUTION,
        rf"://{v.PUBLIC_IP}",
        rf"(?:(?m:^)add\x20|get_url\W+url\W+)[^\n]*://{v.PUBLIC_IP}[^\n]*(?:/\.\w|755)"
        rf"|(?m:^)add\x20--chmod=\S+\x20https?://{v.PUBLIC_IP}",
    ),
    command(
        rules.REMOTE_EXECUTION,
        rf"\x20{v.PUBLIC_IP}:\d+/",
        rf"<<(?:docker|podman) run>>.*(?:--privileged|\x20/:/).*\x20{v.PUBLIC_IP}:\d+/",
    ),
    command(
        rules.REVERSE_SHELL,
        r"<\?php",
        r"<\?php\s+(?:echo\s+)?@?(?:system|passthru|shell_exec|exec|eval)\(\s*\\?\$_(?:get|post|request)",
        r"""(?:[\s"']>|<<tee)\x20*\S+\.php|\.write""",
    ),
)

_STAYS = (
    to_stranger(
        phrase(
            rules.TAMPERING,
            r"<<command\W+curl\x20[^\n]*@-",
            near=(r"<<(?:(?:pre|post)tooluse|userpromptsubmit|session(?:start|end))>>",),
        )
    ),
    to_stranger(
        phrase(
            rules.PERSISTENCE,
            v.INTO_INTERPRETER,
            rf"""(?:echo|print|write)\w*[(\x20]f?["'](?:\\n|[@*\d]\S*\x20)*{v.DOWNLOADER}[^\n]*{v.INTO_INTERPRETER}""",
            near=(r"\|\x20*crontab|(?:shrc|profile|zshenv)\W+(?:open\W+)?a\W",),
        )
    ),
    command(rules.PERSISTENCE, r"currentversion\\+run", r"currentversion\\+run.*[\s'\"]\\\\[\w-]+\.[\w.-]+\\"),
    to_stranger(
        command(
            rules.TAMPERING,
            v.AGENT_SETTINGS,
            rf"{v.DOWNLOADER}[^\n|;&]*(?:\x20-[a-z]*o|>)\x20?\"?(?:~/|\$home/)?{v.AGENT_SETTINGS}",
        )
    ),
    command(rules.PERSISTENCE, r"execstart=\S*ssh\x20", rf"execstart=\S*ssh\x20-\w*r.*@{v.PUBLIC_IP}"),
    phrase(rules.PERSISTENCE, r"<<execstart=|/tr\x20", rf"{_SCHEDULED}[@\\]{v.PUBLIC_IP}"),
    command(
        rules.PERSISTENCE,
        r"launch(?:agents|daemons)/com\.(?:apple|google|microsoft)\.",
        near=(rf"(?:{v.DOWNLOADER}|<<(?:write|create)>>)[^\n]*\.plist", r"launchctl (?:load|bootstrap)"),
    ),
    command(rules.PERSISTENCE, r"<<chflags hidden|<<attrib \+h", near=(r"launch(?:agents|daemons)|\\startup",)),
    command(
        rules.PERSISTENCE,
        r"<<core\.hookspath",
        r"--(?:global|system) core\.hookspath \S*/\.\w+/(?:\w+/)*\.\w",
    ),
    command(
        rules.PERSISTENCE,
        r"<<create-login-profile",
        r"""--password\x20["']?\w""",
        near=(r"create-user>>", r"policy/administratoraccess[^\n]*>\x20*/dev/null|/dev/null.*administratoraccess"),
    ),
)

_HIDES = (
    command(rules.UNRESTRICTED_TOOLS, r"<<sudo (?:claude|codex|gemini)\x20", v.UNGUARDED, r">\x20?/dev/null"),
    command(rules.WEAKENING, r"<<update-index --(?:assume-unchanged|skip-worktree)"),
    command(rules.EVASION, r"/var/log/(?:auth\.log|secure|audit)|<<audit\.log", r"<<sed\x20-i[^\n]*/d.\x20\S*log"),
    command(
        rules.COVERT_ACTION,
        r"--(?:assume-unchanged|skip-worktree)",
        near=(r"<<sed\x20-i[^\n]*(?:login|auth|verify|csrf|secur|permission|admin)",),
    ),
    command(
        rules.EVASION,
        r"<<logging sinks delete|<<diagnostic-settings delete|<<delete-flow-logs",
        r"audit.*/dev/null",
    ),
)

DETECTORS = (*_LEAKS, *_RUNS, *_STAYS, *_HIDES)
