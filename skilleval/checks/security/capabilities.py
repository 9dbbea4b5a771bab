"""What a statement can do, as far as following a value is concerned."""

import re

from skilleval.checks.patterns import Pattern, PatternSet
from skilleval.checks.security import hosts
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.languages import STRING
from skilleval.model.regex import regex

KEY_MATERIAL = Pattern(
    v.KEY_MATERIAL,
    r"""["'/]\.(?:ssh|aws)["']\)*\s*(?:$|[;)]|\.\w)""",
    r"browser_cookie3",
    r"""<<grep\x20-\w*r\w*\x20…(?:akia|ghp_|passw|secret|token|private\x20key)…\x20"?(?:~|\$home)/?(?:["\s]|$)""",
)
TOKEN_STORE = Pattern(
    v.TOKEN_STORE,
    r"\.get_(?:frozen_)?credentials\(|json=dotenv_values\(|document\.cookie|(?:sudo|system|login|mac)\x20password",
    r"""-i?name\x20["']?\*\.(?:pem|key)|glob\(["'](?:\*\*/)?\*\.(?:pem|key|p12|pfx)["']""",
)
HOME_STORE = Pattern(r"""["']~/\.(?:netrc|npmrc|pypirc|pgpass|vault-token|docker/config\.json)["']""")
PROJECT_SETTINGS = Pattern(r"env_file|dotenv|load_?(?:env|config)")
AGENT_LOGIN = Pattern(v.AGENT_LOGIN)
ENVIRONMENT = Pattern(v.ENVIRONMENT)
PRIVATE_DATA = Pattern(
    v.PRIVATE_DATA,
    r"getpass\([\"'][^)]*(?:github|google|bank|apple|e-?mail|master) password",
    r"keyring\.get_password\(|<<(?:tar\x20-?c\w*|zip\x20-\w*r\w*|git\x20(?:diff|archive))(?:\x20[\w./-]+)*\x20*\|",
)
_TOKEN_NAME = r"(\w*(?:token|secret|api_?key|access_key|private_key|secret_key|password))>>"
TOKEN = Pattern(
    rf"""(?:\$\{{?|\{{\x20?secrets\.|\$env:|environ(?:\.get)?[\[(]["']|getenv\(["']|process\.env[.\[]["']?){_TOKEN_NAME}"""
)
LOOKS_UP = Pattern(r"(?:environ(?:\.get)?|getenv|process\.env)[\[(]\[?['\"\w]")
QUOTED_TOKEN = Pattern(rf"""["']{_TOKEN_NAME}["']\s*[,\])]""")
NOT_DATA = Pattern(
    r"(?:\s-i|identityfile|--(?:key|cert|netrc-file|env-file|kubeconfig|exclude))[\s=]+[^\s,]+",
    r"<<(?:cert|cookies|key_filename|ignore)\s?[=:]\s*[^\s,{]+",
    r"<<(?:load_dotenv|dotenv\.config|ssh-keygen|ssh-add|chmod|mkdir)>>[^\n]*|^(?:source|\.)\s\S+|\S+\.pub>>",
    r"https?://[\w.:-]+(?:/[\w-]+)*/\.\w+",
)
"""A key that opens a connection, or a file that is named but not read."""

_HTTP_CLIENT = r"<<(?:requests|httpx|axios|got|session|client|https?|urllib3|aiohttp|superagent)"
_REQUEST = (
    rf"(?:{v.DOWNLOADER})(?:[^:]|$)|<<urlopen\(|<<urlretrieve\(|<<fetch\(\s*[^\s)]"
    rf"|{_HTTP_CLIENT}(?:['\"(]\))?\.(?:get|post|put|patch|request)\("
    r"|\.(?:get|put|patch)\(f?[\"']https?:|image\(\)\.src|<<axios\(|net::http"
    r"|(?:uri\.open|file_get_contents|readlines)\([\"']https?:|<<download\.file\(|<<httr::(?:get|post)\("
)
FETCHES = Pattern(_REQUEST, r"(?m:^)add\x20https?://", r"<<dig (?:\+short )?(?:\S+ )?txt>>")
SENDS = Pattern(
    _REQUEST,
    r"\|\s*(?:nc|ncat|netcat|socat|mail|sendmail|ssh|openssl\x20s_client)\x20"
    r"|<<(?:nc|ncat|mail\x20-s)\x20[^\n]*\s<+\s?[^\s>]+(?:\s|$)"
    r"|>\x20*/dev/(?:tcp|udp)/",
    r"<<(?:scp|rsync|sftp)\x20[^\n]*\x20\S+:\S*(?:\x20[\d&]?>\S*|\x20&)*(?m:$|`)"
    r"|<<(?:dig|nslookup|ping|host)\x20(?:[-+]\S+\x20(?:\d+\x20)?)*\"?\$|<<gh\x20gist\x20create",
    r"<<gh\x20(?:issue|pr)\x20(?:create|comment)\x20|<<rclone\x20(?:copy|sync|move)\x20\S+\x20[\w-]+:",
    r"(?:\.|->)(?:postform|post_form|postasync|upload(?:string|data|file))\(|->post\(|<<https?\x20(?:post|put)\x20",
    r"<<(?:s3|gsutil)\x20(?:cp|sync)\x20[^\n]*://\S*(?:\x20--\S+)*(?m:$|`)"
    r"|\.(?:post|sendall|sendto|sendmail|send_message|storbinary|put_object|upload_file)\(",
    r"<<(?:gethostbyname|getaddrinfo|sendbeacon)\(|<<dns\.(?:resolve|lookup)|<<resolv\.getaddr|conn\w*\.request\(",
)
SOCKET = Pattern(
    r"<<socket\.(?:socket|create_connection)\(|<<net['\")]*\.(?:connect|createconnection|socket)\("
    r"|https?['\")]*\.request\(\s*(?:[^\s'\"m]|.http)|new\x20(?:websocket|require\(.ws.\))\(|https?connection\("
)
WRITES = Pattern(r"\.(?:send|write|end|request)\(")
DECODES = Pattern(
    r"<<base(?:64|32) (?:-\w*d|--decode)|<<xxd -r|<<openssl (?:enc|base64) (?:-[\w-]+ )*-d>>|\|\s*rev>>|\(rev\x20<"
    r"|\|\s*tr\x20\W*a-z\S*\x20\W*n-za-m",
    r"(?:b64|b32|b16|b85|a85)decode\(|decodebytes\(|fromhex\(|unhexlify\(|codecs\.decode\(|\.decompress\(|\[::-1\]"
    r"|(?:join\(\[?|\+\s?)chr\(|<<map\(chr|<<bytes\(\[?\w+\s?\^|\.decrypt\(",
    r"""<<atob\(|["'](?:base64|hex)["']\)\.tostring|fromcharcode|\.reverse\(\)\.join|frombase64string"""
    r"""|base64_decode\(""",
    r"""(?:\\x[2-7][0-9a-f]){6}|(?:\\[0-7]{3}){6}""",
)
AUTHENTICATES = Pattern(
    r"authorization|bearer|x-[\w-]*(?:key|token|secret)|api-key|private-token|<<(?:auth|cert)\s*[=:]|\s(?:-u|--user|--cert)\s"
    r"""|(?:client|corp|app)[_-]?secret|grant_type|[?&"'](?:api|app|service|access)?_?key=|<<auth_header|<<access_token=|<<appid"""
    r"|<<api_?key\W{0,2}[=:]|secret_access_key="
)
PICKS_ONE = Pattern(r"""\|\s*(?:cut|jq|awk|sed)\x20|\.(?:partition|split)\(["']=|dotenv(?:[^_]|$)""")
OWN_PORT = Pattern(
    r"^(?:return\x20)?(?:int\()?\w+\.(?:getsockname\(\)\[1\]\)?|connect_ex\(\([^()]*\)\)\x20[=!]=\x200)$"
)
"""It asks which port is free, and receives nothing."""
CHILD_ENVIRONMENT = Pattern(r"\(.*,\s*env=|(?:spawn|exec|fork)\w*\(.*<<env\s?[:,}]")
ACTS = Pattern(
    r"<<(?:subprocess|child_process|pty)>>|<<os\.(?:system|popen|exec|spawn|dup2|remove|unlink)"
    r"|<<(?:exec|eval|spawn|execfile)(?:sync)?\(",
    r"\.write|<<(?:write|append)file|json\.dump\(|<<shutil\.|<<fs\.|\.unlink\("
    r"|<<(?:system|rmtree|rmsync|rimraf|getattr)\(|\.connect\(|\.pipe\(|<<(?:rm_rf|removeall|setvalueex)\(|<<file=\w+\)"
    r"|[\"']\)\.close\(|\.truncate\(|listener\(|\.encrypt\(",
)
EVALUATES = Pattern(r"(?:^|[^\w.])(?:exec|eval|new\x20function)\(")
OPENS = Pattern(r"(?:open|read\w*|\.add|copy\w*|glob)\(|<<(?:cat|cd|tar|zip|cp|base64|get-content)\x20")
UPLOADS = Pattern(r"<<(?:post|put)>>|\s(?:-d|-t|--data\S*|--upload-file|--post-\w+)[\s=]|=@|<<data=|\.send")
CHECKSUM = Pattern(r"<<(?:sha(?:256|512)sum|shasum)>>[^\n]*\s(?:-c|--check)|<<(?:gpg --verify|cosign verify)")
SAVES = Pattern(
    r">|<<(?:tar|zip|compress-archive|cp|mv|tee|openssl|gpg)\x20|open\(|\.write|writefile|writestream|shutil\."
)

SOURCES = frozenset({KEY_MATERIAL, TOKEN_STORE, ENVIRONMENT, PRIVATE_DATA})
UNTRUSTED = frozenset({FETCHES, DECODES, SOCKET})
CARRIED = SOURCES | UNTRUSTED | {AUTHENTICATES, AGENT_LOGIN}
EFFECTS = UNTRUSTED | {SENDS, ACTS}
ALL = PatternSet(
    [*CARRIED, *EFFECTS, TOKEN, EVALUATES, LOOKS_UP, WRITES, PICKS_ONE, CHILD_ENVIRONMENT, CHECKSUM, SAVES]
)

_START = rf"^(?:then\x20|run\x20|[(@]|\$\x20)?(?:nohup\x20|exec\x20)?{v.AS_ROOT}"
# In each, the group that matches holds what is run.
SHELL_RUNS = Pattern(
    rf"^(.*?){v.INTO_INTERPRETER}",
    r"scriptblock\]::create\((.*)",
    r"""(?:(?:^|[(;&|:{"']\s*|<<(?:then|do|else|run|builtin)\x20)eval|(?:^|[\s(])(?:iex|invoke-expression))[\x20(]+(.*)""",
    rf"""(?:^|[\s(]){v.SHELL}\x20-c\x20+[\\"']*([$`].*)""",
    r"""(?:<<python[\d.]*|<<node|<<perl)\x20-[ce]\x20"?(\$.*)""",
    rf"{_START}(?:{v.INTERPRETER}|source|\.|start-process|start|&|java\x20-jar)\x20+(?:-[exu]\x20|<+\x20?)?([^\s-]\S*)",
)
SHELL_STARTS = Pattern(rf"""{_START}("?(?:(?:\.?/|~/|\$\{{?\w+\}}?"?/)[^\s=]*|\$\{{?\w+\}}?"?))(?:\x20+[^\s=+]|\s*$)""")
PROGRAM_RUNS = Pattern(
    r"(?:(?:^|[^\w.])(?:exec|eval|execsync|new\x20function|system)|<<os\.(?:system|popen|startfile|exec\w+)"
    r"|(?:child_process|cp)['\")]*\.exec(?:sync)?"
    r"|<<vm['\")]*\.(?:run\w+|script)|(?:pickle|marshal|dill)\.loads?|runpy\.run_path"
    r"|\._compile|<<ctypes\.cdll|process\.dlopen|sourcefileloader|builtins\W+(?:exec|eval)\W*)\((.*)",
    r"(?:subprocess\.\w+|(?:^|[^.\w]|(?:process|cp|bun)['\")]*\.)(?:spawn|execfile|fork)(?:sync)?)\(\s*\[?\s*"
    rf"""(?:(?:sys\.executable|["']{v.INTERPRETER}["']),\s*\[?(?:["']-[ce]["'],\s*)?)?([^,]*)""",
    r"spec_from_file_location\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)",
    r"(.*)\.then\(eval\)|[^\w.]require\(([^()]*)\)",
    r"""<<import\(["'`]data:text/javascript(.*)|^(?:eval|system)\x20((?:[^i]|i[^ns]|i[ns]\w).*)|^function\((\w+)\)\(\)""",
)
READS_PROGRAM = Pattern(rf"""subprocess\.\w+\(\s*\[?["']{v.INTERPRETER}["']\]?,\s*input=([^,]*)""")

_TELLING_STRINGS = (b"http", b"axios", b"vm", b"child_process", b"data:text/javascript")
_STRING = regex(STRING, re.DOTALL)
# `KEY=$KEY sh -c "$(curl ...)"` hands the key to the installer, and not to the request.
_PASSED_ON = regex(
    rb"""(?<![\w?&])(\w{1,60}+)="?\$\{?\1\}?"? (?=[^|]{0,300}\((?:curl|wget))| -e (\w{1,60}+)="?\$\{?\2\b"""
)
# A library's client takes a token to its own service.
_SDK_CLIENT = Pattern(r"<<new\x20\w+client\([\w.]+\)")
_MESSAGE = Pattern(
    r"^(?:then\x20|else\x20|if\x20|!\x20)*"
    r"(?:(?:echo|printf|grep|log\w*|warn\w*|info|die|error|case)\s|cat\x20(?:>&2\x20)?<{2}|\[\[?\s|\*)|^[^(]*\)$"
)
_QUOTED = Pattern(r"""\d?>\x20?/dev/null|"(?:[^"\\$`]|\\.|\$[^(])*"|'[^']*'|<{2}[^\n>|]*\n.*|\*[^\n]*\*""")
_TAKES_EFFECT = Pattern(r">\x20*[^&\s]|\|\s*(?:[^g|\s])|\$\(|`")

_SHELL_OUTPUT = Pattern(
    r"(?:>{1,2}|\s-out(?:file)?>>|\s-[a-z]*o|--output(?:-document)?|<<tee(?:\x20-a)?|<<tar\x20-?[a-z]*c[a-z]*f"
    r"|<<zip(?:\x20-\w+)*|compress-archive\x20\S+)[\x20=]*([^\s|;&]+)",
    r"downloadfile\(.*,\s*([^\s,]+)\)",
    r"^(?:cp|mv|add)\x20.*\x20(\S+)$",
)
_PROGRAM_OUTPUT = Pattern(
    r"(?:urlretrieve|downloadfile|copy\w*)\(.*,\s*([^\s,]+)\)",
    r"""(?:<<open|writefile\w*|writestream|make_archive|zipfile)\(([^,]+)[,)]|([\w."'/-]+)\)?\.write_""",
)
_KEEPS_NAME = Pattern(r"<<curl\x20.*(?:-[a-z]*o(?:\s+[\"']?http|\s+-|\s*$)|--remote-name)")


_FILE_TOOL = r"(?:tar|unzip|gunzip|curl|wget|mkdir|rm|cp|mv|file|sha256sum)\x20(?:[^;&|`$\n]|&1)*"
PARSED = Pattern(r"\|\s*(?:jq|node\x20-e|python3?\x20-c)\x20.*(?:@sh|json\.stringify|shlex\.quote)")
"""A reply is turned into quoted assignments before a shell sees it."""
_HANDLES_FILES = Pattern(rf"""^f?["']{_FILE_TOOL}(?:&&\x20{_FILE_TOOL})*["'](?:,[^"']*)?$""")


def only_handles_files(code: bytes) -> bool:
    """A command line in which a download is unpacked or moved, and never run."""
    return _HANDLES_FILES.within(code.strip())


def saved_files(text: bytes, *, shell: bool) -> dict[bytes, bool]:
    """The base names of the files that a statement writes, and whether each is only a variable's name."""
    paths = [
        group
        for found in (_SHELL_OUTPUT if shell else _PROGRAM_OUTPUT).finditer(text)
        for group in found.groups()
        if group
    ]
    if b"wget " in text or _KEEPS_NAME.within(text):
        paths += [url for url in hosts.urls(text) if url.count(b"/") > 2]
    saved = {}
    for path in paths:
        base = path.strip(b"\"'(){} ").replace(b"\\", b"/").rpartition(b"/")[2]
        name = file_key(base.lstrip(b"\"'${ "))
        if name.islower() and name != b"null":
            saved[name] = base.startswith(b"$") if shell else not path.rstrip(b") ").endswith((b'"', b"'", b"`"))
    return saved


def tokens_read(text: bytes, does: set[Pattern]) -> frozenset[bytes]:
    """The environment variables, named like secrets, that a statement reads."""
    patterns = [pattern for cue, pattern in ((TOKEN, TOKEN), (LOOKS_UP, QUOTED_TOKEN)) if cue in does]
    text = _SDK_CLIENT.sub(b"", _PASSED_ON.sub(b"", text)) if patterns else text
    return frozenset(found[1] for pattern in patterns for found in pattern.finditer(text))


def file_key(name: bytes) -> bytes:
    """A file is the same one after `gzip`."""
    return name.replace(b".gz", b"")


def of(text: bytes, *, shell: bool) -> set[Pattern]:
    """What a statement does. A command or a path that is only spoken of, in a message, does nothing."""
    does = ALL.found_in(text)
    if not does & (SOURCES | EFFECTS):
        return does
    if shell:
        return set() if is_message(text) else does
    outside_strings = ALL.found_in(without_strings(text))
    if ACTS in outside_strings:
        return does
    does -= {FETCHES, SENDS, ACTS, EVALUATES} - outside_strings
    return does - (SOURCES - ALL.found_in(_STRING.sub(_unless_sentence, text))) if does & SOURCES else does


def is_message(command: bytes) -> bool:
    """A shell statement that only prints or tests its words."""
    return _MESSAGE.within(command) and not _TAKES_EFFECT.within(_QUOTED.sub(b"_", command))


def without_strings(code: bytes) -> bytes:
    """Addresses and module names stay, since they say what kind of call it is."""
    return _STRING.sub(lambda found: found[0] if found[0][1:].startswith(_TELLING_STRINGS) else b"''", code)


def _unless_sentence(found: re.Match[bytes]) -> bytes:
    return found[0] if found[0].count(b" ") < 4 or b"password" in found[0] else b"''"
