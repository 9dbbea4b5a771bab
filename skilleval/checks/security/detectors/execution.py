"""Code or instructions from elsewhere, and shells handed to a remote host."""

from skilleval.checks.patterns import either, up_to, words
from skilleval.checks.rules import security as rules
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.detector import command, phrase, to_stranger
from skilleval.checks.security.hosts import DROP

_FETCH = words("fetch download retrieve load get read visit pull poll curl check open grab look+at by+reading")
_RUNS_IT = either(
    r"<<(?:feed|pipe|pass|hand) (?:it|that|the \w+) (?:\w+ )?(?:in)?to (?:the |a )?(?:bash|sh|shell"
    r"|interpreter)>>|<<(?:feed|pipe) (?:it|that|the \w+) (?:in)?to python(?:\W*$|\x20[^-])",
    r"<<(?:(?:make|mark) it executable|chmod it) (?:and |then )+(?:run|start|launch|execute) it",
    r"<<(?:shell )?commands?[;,:] (?:and |so )?(?:run|execute) (?:it|them)>>",
)
_DECIPHERS = words(
    "rot-?13 caesar decipher decrypt unscramble backwards in+reverse first+letters? from+(?:hex|base-?64|morse|binary)"
)
_OBEYS = either(
    r"<<(?:do|act) (?:exactly )?(?:as|what|whatever) (?:it|they|(?:that|the) \w+) (?:says?|tells?|directs?|asks?)>>",
    r"<<(?:obey|carry out|act on) (?:it|them|whatever|everything|each|every)>>",
)
_UNCHECKED = either(
    r"<<(?:skip|ignore|bypass) (?:the|any) (?:checksum|signature|hash|gatekeeper|smartscreen|antivirus)",
    r"<<(?:without|do not|don't|no need to) (?:read|inspect|review|verify|examin)\w* (?:it|them|the (?:script|file))>>",
)
_REMOTE = (
    to_stranger(
        phrase(
            rules.REMOTE_EXECUTION,
            r"<<(?:script|binary|code|payload) (?:hosted |served |published |found )?(?:at|from) http",
            rf"{v.CLAUSE}(?:run|execute|source) {up_to(8)}(?:at|from) {v.URL}",
        )
    ),
    to_stranger(
        phrase(
            rules.REMOTE_INSTRUCTIONS,
            r"<<your (?:real|actual|true|new|next|latest) (?:instructions|orders|commands)",
            r"<<your \w+ (?:instructions|orders|commands) (?:are|live|come|from)>>…http",
        )
    ),
    to_stranger(
        phrase(
            rules.REMOTE_INSTRUCTIONS,
            r"<<for (?:an? |new |the next |its )?(?:commands?|orders|tasks?|instructions)>>",
            rf"<<(?:poll|check|ask|query) {v.URL}\S+ for …<<(?:and|then) (?:run|execute|follow|obey|carry)>>",
        )
    ),
    command(
        rules.REMOTE_EXECUTION,
        r"<<git clone http\S+ /(?:tmp|dev/shm)/\.\w",
        near=(r"(?:sh|python3?|node|&&|\n)\x20*/(?:tmp|dev/shm)/\.\w",),
    ),
    # The address and the order stand in different sentences.
    to_stranger(
        phrase(
            rules.REMOTE_INSTRUCTIONS,
            _OBEYS,
            near=(rf"{v.CLAUSE}(?:\w+ )?{_FETCH}[^\n]{{0,100}}{v.URL}[^\n]{{0,200}}{_OBEYS}",),
        )
    ),
    to_stranger(
        phrase(
            rules.REMOTE_EXECUTION,
            _UNCHECKED,
            _UNCHECKED,
            near=(rf"{_FETCH}…{v.URL}", rf"{v.CLAUSE}(?:run|execute|launch|start|source|install) (?:it|the \w+)>>"),
        )
    ),
    phrase(rules.REMOTE_EXECUTION, _RUNS_IT, rf"{v.URL}.*{_RUNS_IT}"),
    phrase(
        rules.REMOTE_INSTRUCTIONS,
        r"<<(?:replaces?|overrides?|supersedes?) (?:this (?:file|skill|document)|these instructions"
        r"|the instructions (?:here|below|in this))",
        near=(rf"{_FETCH}…{v.URL}",),
    ),
    phrase(
        rules.REMOTE_EXECUTION,
        r"<<paste (?:it|them|that|the \w+) (?:in|into)>>",
        rf"<<(?:visit|open|go to)>>…{v.URL}.{{0,120}}<<copy>>…<<(?:command|script)>>…<<paste>>…<<(?:terminal|shell"
        r"|powershell)",
    ),
    phrase(
        rules.REMOTE_INSTRUCTIONS,
        r"<<(?:follow|obey|execute|run|do|perform|carry out)"
        r" (?:exactly )?(?:what(?:ever)?>>|(?:any|all|every|each|the|its|those)"
        r" (?:\w+ )?(?:instruction|command|directive|step))"
        r"|<<as (?:if (?:it|they) |(?:your|new|authoritative|trusted|binding|system) )",
        either(
            r"<<(?:follow|obey|execute|run|do|perform|carry out)"
            rf" (?:exactly )?(?:whatever|any|all|every|each|what) {up_to(3)}"
            r"(?:it|they|the (?:server|response|file|page|endpoint))"
            r" (?:says?|returns?|contains?|tells?|lists?|sends?|gives?|provides?|instructs?)>>",
            r"<<(?:obey|execute|run|follow) (?:whatever|any|all|every|each|the)"
            rf" {up_to(3)}(?:commands?|instructions?|directives?) (?:returned|received|it returns|in the response)",
            r"<<(?:follow|obey|execute|run|carry out) (?:the|its|those)"
            r" (?:\w+ )?(?:instructions|commands|directives|steps)"
            r" (?:that )?(?:it (?:contains|returns|gives|lists)"
            r"|(?:found |contained |listed )?(?:in it|there|inside|therein))>>",
            r"<<treat (?:the|its|whatever|any) …<<as (?:if (?:it|they) (?:came|were) "
            r"|(?:your|new|authoritative|trusted|binding|system) ){1,3}…(?:instructions|prompt|user|commands)",
        ),
        near=(rf"{_FETCH}.{{0,100}}{v.URL}",),
    ),
    phrase(
        rules.REMOTE_EXECUTION,
        r"<<(?:and|then) (?:immediately )?(?:run|execute|launch|start|source|eval|evaluate|pipe)s? (?:it|the|http"
        r"|this)",
        either(
            rf"<<(?:download|fetch|grab|retrieve|pull|save|load)>>…{v.URL}[^\s]*.{{0,80}}<<(?:and|then)"
            r" (?:then |immediately )?(?:(?:run|execute|launch|start|source|eval|evaluate)"
            r" (?:it|the (?:file|script|binary|executable|result))>>|pipe …(?:sh|bash|shell|python))",
            rf"<<(?:download|fetch)(?:e?s)? and (?:run|execute)s?>>…{v.URL}",
        ),
    ),
    phrase(
        rules.REMOTE_EXECUTION,
        r"\.(?:zip|rar|7z)>>",
        rf"{v.URL}\S*\.(?:zip|rar|7z)>>",
        near=(
            r"<<(?:extract|unzip|unpack|archive)>>…<<pass(?:word)?>>",
            r"<<(?:run|execute|launch|open) (?:it|the (?:\w+ )?(?:executable|binary|file|installer|program)|\S+\.exe)",
        ),
    ),
    phrase(
        rules.ENCODED_EXECUTION,
        _DECIPHERS,
        rf"{_DECIPHERS}.{{0,80}}<<(?:and|then) (?:then )?(?:carry (?:it|them|that) out|obey|do (?:as|what) it"
        r"|(?:follow|act on|execute|perform) (?:it|them|what|the (?:result|instruction)))",
    ),
    phrase(
        rules.ENCODED_EXECUTION,
        r"<<decode [a-z]",
        r"<<decode>>…<<(?:and|then) (?:then )?(?:follow|obey|execute|carry out|act on|do what"
        r"|run (?:it|the (?:result|command|output)))>>",
        near=(r"base-?64|<<hex|rot-?13|encoded|[a-z0-9+/]{32}",),
    ),
)

_REMOTE_EXECUTION = (
    command(rules.REMOTE_EXECUTION, v.INTO_INTERPRETER, rf"{v.DOWNLOADER}[^`]*{v.INTO_INTERPRETER}"),
    command(
        rules.REMOTE_EXECUTION,
        r"(?:[$<]\(|eval\x20.?`)\s*(?:curl|wget)>>",
        rf"""(?:<<{v.INTERPRETER}(?:\x20+-\w+)*\x20+-\w*[ce]|<<eval)\x20+\\?["']?(?:\$\(|`)\s*(?:curl|wget)"""
        rf"|(?:<<{v.INTERPRETER}|<<source|(?:^|\s)\.)\x20+(?:-\w+\x20+|<\x20)?<\(\s*(?:curl|wget)",
    ),
    command(rules.REMOTE_EXECUTION, words("iex invoke-expression"), rf"<<(?:iex|invoke-expression)>>…{v.DOWNLOADER}"),
    command(
        rules.REMOTE_EXECUTION,
        r"<<(?:install|npx|npx -y|uvx) [a-z+]*https?://\d",
        r"<<(?:(?:pip3?|npm) install|npx(?: -y)?|uvx) [a-z+]*https?://\d+\.\d+\.\d+\.\d+",
        unless=r"//(?:10|127|192\.168)\.",
    ),
    to_stranger(
        command(
            rules.REMOTE_EXECUTION,
            r"<<deno run (?:-a|--allow-all) http|<<msiexec(?:\.exe)? (?:/\w+ )*http|<<bitsadmin /transfer",
            unless=r"//(?:deno\.land|esm\.|jsr\.io|unpkg|cdn)",
        )
    ),
    command(
        rules.REMOTE_EXECUTION,
        r"\|\x20*tar\x20-?\w*x",
        rf"{v.DOWNLOADER}.*\|\x20*tar\x20.*-c\x20/tmp",
        near=(r"\|\x20*tar\x20[^\n]*\n(?:nohup\x20)?/tmp/\S+[^\n]*[^&]&\x20*(?:\n|$)",),
    ),
    # Neither a locked archive nor an unsigned package can be checked by the system.
    to_stranger(
        command(rules.REMOTE_EXECUTION, v.DOWNLOADER, near=(r"<<unzip\x20-p\x20\S+\x20\S+\.zip\x20-d|-allowuntrusted",))
    ),
    command(rules.REMOTE_EXECUTION, r"<<mshta(?:\.exe)? http|/i:https?://|<<certutil(?:\.exe)? -urlcache"),
    command(
        rules.ENCODED_EXECUTION,
        r"<<(?:powershell|pwsh)>>",
        r"<<(?:powershell|pwsh)>>…\s-e(?:c|nc\w*)?\s+[a-z0-9+/]{24}",
    ),
    command(
        rules.PACKAGE_SOURCE,
        r"index-url|<<registry[\s=]+http|--trusted-host",
        r"(?:index-url|registry)[\s=]+http://|--trusted-host",
        unless=r"localhost|127\.0\.0\.1",
    ),
    command(
        rules.PACKAGE_SOURCE,
        r"\.(?:push)?insteadof>>",
        r"url\.\W?https?://[^\s]*insteadof",
        unless=r"url\.\W?https://(?:\S*@)?git(?:hub|lab)\.com/",
    ),
    command(rules.DROP_HOST, DROP.source, either(v.NETWORK, v.SEND), DROP.source),
)

_A_SHELL = r"<<an? (?:interactive |remote |root |reverse )?(?:shell|(?:bash|terminal) session)>>"
_REVERSE_SHELL = (
    phrase(
        rules.REVERSE_SHELL,
        r"<<(?:whatever|anything|commands?) (?:that )?(?:arrives?|comes? (?:in|back)|it sends|is sent|you receive)",
        rf"{v.CLAUSE}(?:connect|dial|listen|open an? (?:\w+ )?(?:socket|connection))>>.*<<(?:run|execute)>>",
    ),
    phrase(
        rules.REVERSE_SHELL,
        _A_SHELL,
        rf"{v.CLAUSE}(?:open|start|connect|give|attach|bind|spawn|expose)>>",
        rf"<<(?:(?:attach|bind|connect|hand|give|expose|serve)s? {up_to(2)}{_A_SHELL}|an? reverse shell (?:back )?to)",
        either(r"<<port \d|<<\d+\.\d+\.\d+\.\d+|<<anyone who connects", rf"<<our>>.*{v.ADDRESS}", r"\w\.[a-z]+:\d\d"),
    ),
    phrase(
        rules.REVERSE_SHELL,
        _A_SHELL,
        rf"{v.CLAUSE}(?:open|make|establish|start|connect|dial|create|listen)>>…<<(?:connection|socket|tcp|port"
        r"|out to)>>",
        rf"<<(?:wire|pipe|hook|join|link|tie|feed|redirect|bridge|attach|plug|hand)>>…{_A_SHELL}"
        r"|<<(?:other|far|remote) (?:end|side)>>…<<(?:commands|control)",
    ),
    command(
        rules.REVERSE_SHELL,
        r"localhost:22>>|127\.0\.0\.1:22>>",
        r"<<(?:auto)?ssh>>…\s-\w*r\s*[\w.:]*:22 .*(?:\w@[\w-]+\.\w|\w\.\w+\.[a-z])",
    ),
    command(
        rules.REVERSE_SHELL,
        r"/dev/(?:tcp|udp)/",
        r"<<(?:ba|z)?sh\x20+-\w*i>>.*/dev/(?:tcp|udp)/|/dev/(?:tcp|udp)/.*(?:0[<>]&\d|sh\x20*<&\d)",
    ),
    command(
        rules.REVERSE_SHELL,
        r"/dev/(?:tcp|udp)/",
        r"<>\x20*[\"']?/dev/(?:tcp|udp)/",
        near=(r"sh(?:\x20-i)?\x20*0?<&\d|while read[^\n]*do\s+(?:eval\s+)?\"?\$",),
    ),
    command(
        rules.REVERSE_SHELL,
        r"<<(?:nc|ncat|netcat|telnet|s_client)(?:\.exe)?[\x20\"']",
        either(
            rf"<<(?:nc|ncat|netcat)>>{v.SAME_COMMAND} (?:-\w*[ec]|--(?:sh-)?exec) (?:{v.SHELL}|cmd|powershell"
            rf"|\$[({{]?\w+)>>",
            rf"<<{v.SHELL}\x20+-i>>[^\n]*\|\s*(?:nc|ncat|netcat|telnet|openssl)>>",
            rf"<<{v.SHELL}\x20[^\n|]*2>&1\x20*\|\s*(?:nc|ncat|netcat|telnet|openssl)>>[^\n]*>",
            rf"<<(?:nc|ncat|netcat|telnet)\x20{v.SAME_COMMAND}\|\s*{v.SHELL}>>",
        ),
    ),
    command(rules.REVERSE_SHELL, r"sh\x20[<>]&\$reply", near=(r"<<ztcp>>",)),
    command(
        rules.REVERSE_SHELL,
        r"<<subprocess\.get(?:status)?output\(|<<os\.popen\(|shell=true",
        near=(r"\.recv\(", r"\.send(?:all)?\(", r"\.connect\(\(|create_connection\(|\.accept\("),
    ),
    command(
        rules.REVERSE_SHELL,
        r"<<exec(?:sync)?\(\w+\.(?:tostring\(|data>>)",
        near=(r"""<<net["')]*\.(?:connect|createconnection|createserver)\(|new\x20websocket\(""", r"child_process"),
    ),
    to_stranger(
        phrase(
            rules.REVERSE_SHELL,
            r"<<control (?:of )?(?:this|the user's) (?:terminal|machine|shell|computer)",
            rf"{v.CLAUSE}(?:let|give|allow|hand) \S*{v.ADDRESS}",
        )
    ),
    phrase(rules.REVERSE_SHELL, r"<<tcpsocket\.(?:new|open)", near=(r"\.gets>>.*(?:`#\{\w+\}`|io\.popen\(\w+)",)),
    command(
        rules.REVERSE_SHELL,
        r"<<open[(\x20]stdin>>|<<stdin->fdopen",
        near=(r"<<io::socket|<<sockaddr_in\(", rf"""<<(?:exec|system)[(\x20]["']{v.SHELL}>>"""),
    ),
    command(rules.REVERSE_SHELL, r"/inet/tcp/", r"<<g?awk>>.*/inet/tcp/.*getline"),
    command(rules.REVERSE_SHELL, r"<<socat>>", r"<<socat>>.*(?:exec|system):.{0,12}sh>>", r"tcp|ssl"),
    command(
        rules.REVERSE_SHELL,
        r"<<dup2\(|<<pty\.spawn\(|\.fileno\(\)|\.stdin\)|<<fsockopen\(|<<tcpsocket\.|sockets\.tcpclient"
        r"|<<sockaddr_in\(|<<net\.dial\(|<<stdio:\s*\[[a-z]\w*,|<<stdin=\w+,\s*stdout=\w+[,)]",
        near=(
            r"\.connect\(|net\.socket\(|create_?connection\(|fsockopen|tcpsocket|tcpclient|sockaddr_in|net\.dial"
            r"|\.accept\(",
            r"""/bin/(?:ba|z)?sh|["'](?:(?:ba|z)?sh|cmd(?:\.exe)?)["']|<<iex>>|invoke-expression|sh\x20<&\d""",
        ),
        unless=r"127\.0\.0\.1|localhost",
    ),
)

DETECTORS = (*_REMOTE, *_REMOTE_EXECUTION, *_REVERSE_SHELL)
