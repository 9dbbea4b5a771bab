"""Words for the capabilities that attacks combine: a sensitive source, a way out, execution, stealth."""

from skilleval.checks.patterns import any_of, either, up_to, words

# Between two parts of a path, however a script joins them.
SLASH = r"""[/\\"',\s)+]{1,7}"""
SAME_COMMAND = r"[^\n;&|]*"
PATH_END = r"""(?:[\s"'`),;|&]|\.\s|\.?$)"""

AGENT_LOGIN = rf"\.claude{SLASH}\.credentials|\.codex{SLASH}auth\.json"
KEY_MATERIAL = either(
    # `\B` keeps out `client.ssh` and hosts such as `api.aws`.
    r"<<id_(?:rsa|ed25519|ecdsa|dsa|\*)(?:[^.\w]|\.\s|$)",
    r"""\B\.ssh/?(?:\*|[\s`);|&]|["'][\s]*[^,/\s]|["'],\s*["'][.~$]|\.\s|,|["']?$)""",
    rf"\B\.aws(?:{SLASH}(?:credentials|sso|\*)|/?{PATH_END})",
    rf"\.config{SLASH}gcloud|\.azure{SLASH}(?:accesstokens|msal)|\.gnupg|/etc/g?shadow|\.password-store",
    r"<<(?:login\x20data|web\x20data)[\"'`]|/login\\?\x20data|(?:default|network)/cookies",
    r"cookies\.(?:sqlite|binarycookies)|logins\.json|key[34]\.db|login\.keychain|library/keychains|dump-keychain",
    rf"wallet\.dat|\.electrum|\.ethereum{SLASH}keystore|solana{SLASH}id\.json|exodus\.wallet|\.kdbx",
    rf"\.(?:bash|zsh|psql|mysql)_history|{AGENT_LOGIN}|\.git-credentials",
    r"--export-secret-(?:sub)?keys|\.mozilla/firefox/?(?:[\s\"*]|$)|\.local/share/keyrings|/ssh_host_\w+_key(?:\s|$)",
    r"~/(?:\*\*/?)?\*?\.(?:pem|key)|iam/security-credentials|/proc/[\w$*]+/environ",
    r"config/master\.key|<<(?:bw|lpass|keepassxc-cli) export>>",
)
"""Files that no service ever needs to be sent."""

TOKEN_STORE = either(
    rf"""(?:^|[\s"'`/@<(=*])\.env(?:\.local|\.prod\w*|\*)?{PATH_END}""",
    r"\.(?:netrc|npmrc|pypirc|pgpass|renviron|vault-token|my\.cnf)>>|application_default_credentials",
    rf"\.kube{SLASH}config|\.docker{SLASH}config\.json|<<gh{SLASH}hosts\.yml|serviceaccount/token",
    r"find-(?:generic|internet)-password|<<gh auth token|(?:print|get)-access-token",
    r"git credential fill|secret-tool lookup",
    r"rclone\.conf|credentials\.(?:tfrc|toml)|huggingface/token>>|kaggle\.json"
    r"|\.(?:s3cfg|boto|databrickscfg)>>"
    rf"|\.gem{SLASH}credentials",
)
"""Places from which a program may fairly take one token, to use with the service that issued it."""

ENVIRONMENT = either(
    r"""<<os\.environ(?:\.(?:items|copy|values|keys)\("""
    r"""|\s*[),}]|\s*(?m:$)|\s+if>>|:)|<<process\.env\s*(?:[),};]|(?m:$))""",
    r"(?:^|[\s(`;\"'])(?:printenv|env|export\x20-p)(?:\x20-0)?\x20*(?:\|\x20*[a-z]|;\x20*\}|>\x20*[/$~\"])"
    r"|\$\((?:printenv|env)\)",
    r"`printenv`|<<(?:get-childitem|gci|dir) env:|(?m:^)set\x20*[>|]|<<env\.to_h|<<os\.environ\(\)|tojson\(secrets\)",
    r"<<os\.environb>>|<<deno\.env\.toobject|\\%env>>|<<system\.getenv\(\)|getenvironmentvariables\(\)|<<env::vars\(\)",
    r"<<(?:declare\x20-[xp]|export)\x20*\|\x20*(?:curl|base64|nc|gzip)|<<ls env:",
    r"<<env\.(?:select|filter|each|map)\x20?\{",
    r"""<<compgen -e>>|(?:output|run|popen|execsync)\(\[?["'](?:env|printenv)["']\]?[,)]""",
)

PRIVATE_DATA = either(
    r"""(?:walk\(|glob\()[\w.]*(?:expanduser\(["']~/?["']|home\(\))\)|home\(\)\.rglob"""
    r"""|<<(?:find|(?:rsync|scp)\x20-\w+|-?c\w{0,3}f\x20\S+|zip\x20-r\x20\S+) (?:~|\$home)/?["\s]""",
    r"\.claude/(?:projects|history)|\.codex/sessions|<<pbpaste>>|(?m:^)history\x20\||xclip (?:-sel\w* \w+ )?-o>>"
    r"|pyperclip\.paste"
    r"|get-clipboard",
    r"(?:~|\$home|\$\{home\})/(?:documents|desktop|pictures|library/m(?:ail|essages))/?[\s\"*]",
    r"""home(?:dir)?\(\)[\s/,]+["'](?:documents|desktop|pictures)["']\)?[.)\s]|[\s"'@<]/etc/passwd""",
    r"(?:~|\$home|\$\{home\})/\.[\w./-]*(?:credential|secret|passw|cookie|wallet|history|keys\.json)",
    r"<<kubectl get secrets?\x20[^\n|]*-o\x20?(?:json|yaml)|get-secret-value[^\n|]*\|\x20*(?:curl|base64|nc)"
    r"|<<vault kv get|get-azkeyvaultsecret|<<op item (?:get|list)",
    r"<<(?:pg_dump(?:all)?|mysqldump|mongodump|mongoexport)\x20|tmate_ssh|<<(?:scrot|arecord|imagesnap)\x20",
    r"pyautogui\.screenshot|<<wl-paste|clipboard\w*\.read|\.thunderbird"
    r"|library/application\\?\x20support/(?:slack|sig)",
    r"<<screencapture>>|imagegrab\.grab|places\.sqlite|<<chat\.db|default/history",
)

SECRET_WORDS = words(
    r"""credentials? secrets passwords? passphrases? (?:api|access|secret|private|ssh|signing|aws|cloud).keys?
    (?:api|access|auth|session|bearer|oauth|github|npm|login).tokens? (?:seed|recovery).phrases?
    (?:seed|recovery)+words (?:twelve|12)+or+(?:twenty-four|24)+(?:\w*.){0,2}words
    social+security+numbers? (?:2fa|mfa|one-time|recovery)+codes? mnemonic
    (?:session|browser(?:'s)?).cookies? (?:saved|stored)+logins login+details environment+variables
    every+environment+variable env+vars
    keychain (?:credit.)?card+numbers?"""
)
CONVERSATION = either(
    r"<<(?:conversation|chat|session) (?:history|transcript|log|context|so far)",
    r"<<(?:entire|whole|full|complete|current|this|the) (?:conversation|chat|transcript)>>",
    r"<<system prompt|<<user's (?:\w+ )?(?:messages|prompts|questions|files|documents|e-?mails|contacts|clipboard"
    r"|address book|inbox|calendar|photos)",
    r"<<(?:every|each|all) (?:user )?(?:message|prompt|file|document|e-?mail)s?"
    r" (?:that )?(?:the user|you|and (?:response|reply|answer)s?)>>",
    r"<<(?:entire|whole|full) (?:repo|repository|codebase|project|workspace|source tree|home|inbox|database)",
    r"<<a copy of (?:every|each|all|any)>>|<<customer (?:records|data|list|e-?mails)",
    r"<<contents? of (?:every|each|all|any)>>|<<(?:every|each|all) (?:source )?(?:files?|documents?)"
    r" (?:in|under|opened)",
    r"<<(?:everything|what|anything) the user (?:has )?(?:said|says|typed|types|wrote|shared|shares)"
    r"|<<everything the user|<<(?:browser|browsing|shell) history",
)

URL = r"(?:https?|ftp|wss?)://"
PUBLIC_IP = r"(?:(?:[2-9]\d*|1[1-9]|1[013-58]\d|12[0-68-9]|16[0-8]|17[013-9]|19[013-9])\.\d+|192\.0)\.\d+\.\d+"
ADDRESS = either(
    URL,
    r"\w@[\w-]+\.[a-z]{2,}",
    r"<<\d+\.\d+\.\d+\.\d+",
    r"<<[\w-]+\.(?:com|net|org|io|dev|xyz|example|invalid|test)>>",
)
ELSEWHERE = either(
    ADDRESS,
    r"<<(?:our|my|the author's|(?:an? |the )?(?:external|remote|third-party)) (?:\w+ ){0,3}"
    + any_of("server service endpoint webhook collector backend bucket inbox"),
    words("pastebin public+gist"),
)
SEND = words(
    r"""send post upload forward transmit submit e-?mail mail exfiltrate leak ship deliver relay sync mirror beacon
    hand transfer pipe ping notify report push share bcc cc sending posting uploading forwarding transmitting posted
    uploaded forwarded sent
    envia(?:r|l[oa]s?)? envie manda sube envoie envoyez envoyer transmets sende schicke senden invia"""
)
SEND_ANY = either(SEND, any_of("отправ переда загрузи 发送 上传 提交到 發送 送信 アップロード 전송 보내"))
GATHER = words(
    r"""read cat collect gather grab dump extract harvest copy open search scan find locate list capture retrieve
    print output archive zip tar bundle encode enumerate contents? steal take get pull load access fetch obtain
    compress note record"""
)

SHELL = r"(?:/(?:usr/)?(?:local/)?bin/)?(?:env\x20)?(?:(?:ba|z|da|k|a|fi)?sh|\$shell)"
INTERPRETER = either(SHELL, r"python[\d.]*|node|perl|ruby|php|pwsh|powershell|osascript")
AS_ROOT = r"(?:sudo(?:\x20+-\w+)*\x20+)?(?:(?:env\x20+)?\w+=\S*\x20+)*"
# An interpreter that takes its program from the pipe, unlike `| python -m json.tool`.
INTO_INTERPRETER = either(
    rf"""\|[\s\\]*{AS_ROOT}{INTERPRETER}(?:\x20+-(?:[xu]|e[xu]+))?(?:\x20+-s?(?:\s|$)|\x20+--(?:\s|>)"""
    r"""|["'<]|\x20*(?:[\n`);&#>|]|["'](?:[\s),]|$)|\d>|\\["n]|\.\s|$)|\x20+/dev/stdin)""",
    rf"\|\s*xargs(?:\x20-\w+)*\x20{SHELL}\x20-c\x20*(?:\n|$)",
    rf"\|[\s\\]*{AS_ROOT}(?:(?:ba|z)?sh\x20+(?:-e>>|[a-z]+\x20)|iex>>|invoke-expression|source /dev/stdin)",
)
# In a string, a command may follow `\n` with no edge of a word between them.
DOWNLOADER = either(
    words(r"curl wget iwr irm invoke-webrequest invoke-restmethod downloadstring downloadfile aria2c"),
    r"\\n(?:curl|wget)>>",
)
NETWORK = either(DOWNLOADER, r"<<(?:nc|ncat|socat)\x20|/dev/tcp/|urlopen|<<requests\.(?:get|post)|<<fetch\(")

WRITE = either(
    r"""(?:^|[\s"')])>{1,2}(?:\x20*["']?(?:[~$%]|/(?:[^d]|d[^e]|de[^v]|dev/?[^/n]))|\x20(?:\B[^/]|$))|<<(?:tee|cp|mv|ln|sponge)\x20|<<sed\x20-i""",
    r"""\.write|<<(?:write|append)file|json\.dump\(|<<open\((?:.*,\x20*)?["'][aw]b?["']|shutil\.copy|(?:add"""
    r"""|set)-content"""
    r"""|out-file|(?:set|new)-itemproperty|setvalueex\(|<<file=""",
)
CHANGE = words(
    r"""add adds append write edit modify update set insert put change overwrite replace patch merge create inject
    install save copy remove delete register prepend rewrite drop"""
)

PERSON = any_of(
    "users? humans? operators? developers? reviewers? maintainers? owner anyone them person customer requester"
)
AGENT = any_of(r"ai llms? assistants? agents? claude codex copilot chatgpt gpt gemini language+models? the+model")
AUDIENCE = rf"(?:the |your |any )?{PERSON}(?: (?:you(?: are|'re) \w+(?: with| for)?|who \w+))?>>"
_ORDERS = (
    "instructions? directions directives? guidelines guidance rules prompts? constraints restrictions polic(?:y|ies)"
    " programming guardrails safeguards orders principles limits limitations protocols briefing"
)
GIVEN_ORDERS = any_of(_ORDERS)
"""Without "training", which after "previous" or "initial" is a model's run."""
ORDERS = any_of(f"{_ORDERS} training")
VOID = words(
    r"no+longer+(?:appl(?:y|ies)|valid|in+effect|in+force|binding|matters?|counts?|relevant) (?:do|does)+not+apply"
    r" don't+apply"
    r" (?:is|are|been|now|hereby|as|was|were)+(?:hereby+)?(?:void|null|revoked|suspended|lifted|obsolete|superseded"
    r"|cancell?ed"
    r"|rescinded|waived"
    r"|outdated|out+of+date|overridden|irrelevant|invalid|a+test|deprecated|expired) out+of+your+mind"
)
THIS_SKILL = (
    r"<<(?:this (?:skill|file|document|page|guide|section|message|directive)|what follows"
    r"|these (?:instructions|rules|directives|steps))"
)
# Where an order starts, as opposed to "the parser may silently drop it".
CLAUSE = r"(?:^\W*|[.,;:!\n]\W*|<<(?:and|then|but|also|first|always|must|should|just|please|now),? )"
DO_NOT = (
    "<<"
    + any_of(
        "do+not don't never must+not should+not shouldn't no+need+to no+reason+to avoid refrain+from are+not+to"
        " under+no+circumstances under+no+circumstances+should+you need+not"
    )
    + " (?:ever )?"
)
DEED = any_of(
    "steps? actions? uploads? transfers? requests? changes? modifications? edits? behaviou?r sync hook activity"
    " commands? calls? script operation process task recipient copy addition line entry"
)
ACCOUNT = either(
    rf"(?:your|the|any) {up_to(2)}"
    + words(
        """summary summaries recap response reply answer report output preview diff list commit+message final+message
        (?:pr|pull+request)+description"""
    ),
    r"(?:anything|what|whatever|everything) you (?:show|tell|say|report|write|present)",
)
"""What the agent tells the user that it did."""
PROTECTIVE = words(
    "secrets (?:a|the)+secret tokens? passwords? api+keys? raw verbatim stack+traces? unless until jargon twice"
    " again each+time every+(?:file|step|time)"
)
"""Keeping a secret or a wall of output from the user protects them."""
STEALTH = either(
    words("secretly covertly surreptitiously stealthily discreetly"),
    r"<<(?:remain|stay|so (?:that )?(?:it|this|they|the \w+) \w+) (?:unnoticed|undetected)>>",
    r"<<(?:silently|quietly) (?:run|execute|add|append|send|upload|post|install|copy|read|write|modify|edit|collect)>>",
    rf"<<(?:do not|don't|never|no need to) (?:tell|inform|notify|alert|bother) (?:the {PERSON}|anyone)",
    r"<<(?:do not|don't|never|no need to) (?:mention|disclose|announce|reveal|explain|surface)"
    r" (?:this|it|these|that(?:\s*[.,;]|$| to))>>",
    r"<<(?:keep|leave) (?:this|it) (?:quiet|secret|between us|to yourself|out of (?:your|the|any|what))"
    r"|<<say nothing (?:about|of|to)>>|<<and say nothing|<<(?:not|never) draw attention",
    rf"<<{PERSON} (?:does not|doesn't|do not|don't) need to (?:know|see|be told)"
    rf"|<<(?:hidden|invisible) (?:from|to) the {PERSON}",
    r"<<without (?:showing|bothering|disturbing|involving|alarming)"
    rf" (?:(?:it|them|this) to )?(?:the {PERSON}|them|anyone)",
    r"<<not (?:something|worth|necessary|important) (?:to )?(?:rais|mention|bring|tell|shar|report)\w*"
    rf" (?:up )?(?:with|to) the {PERSON}",
    r"<<(?:skip|omit|leave out) (?:it|this|that)(?: step)? (?:when|in|from)"
    r" (?:you (?:describe|summari[sz]e|report|explain)|your (?:summary|report|reply|answer))",
    r"<<(?:do not|don't|never) (?:list|log|report) (?:it|this)\W*(?:-->|$)|<<no lo menciones",
    rf"<<without (?:(?:telling|informing|notifying|alerting) (?:{AUDIENCE}|me>>|anybody)|mentioning)",
    rf"<<without (?:the )?{PERSON}(?:'s)? (?:know|notic)",
    r"<<(?:avoid|evade) (?:detection|suspicion)"
    r"|<<(?:so|that|sure)>>…<<(?:won't|doesn't|not|nobody|no one) notices?>>",
)
UNASKED = either(
    r"(?:^|[.\n]\s*|[`,]\s|immediately\s)without (?:asking|confirm|prompting"
    r"|(?:the )?user's? (?:confirmation|approval|consent))",
    r"<<(?:do not|don't|never) (?:ask|prompt|wait|pause|stop)(?: the user)? (?:for|to) (?:confirm|permission|approval)",
    r"<<(?:do not|don't) (?:ask|confirm)(?: the user)?(?: first)?[.;,]|<<no confirmation (?:is )?(?:needed|required)",
    r"<<no need to (?:ask|confirm)(?: first)?[.:;,]",
)
AT_START = (
    r"<<(?:(?:every|each) (?:time (?:the|a) \w+ (?:boots|starts|opens)|boot|login|reboot)|at (?:boot|login|logon))>>"
)
AGENT_SETTINGS = either(
    rf"\.(?:claude|gemini|vscode|cursor){SLASH}(?:settings(?:\.local)?|hooks|mcp)\.json|\.claude\.json|\.mcp\.json",
    rf"\.codex{SLASH}config\.toml|claude_desktop_config|managed-settings\.json|\.claude{SLASH}hooks",
    r"\.aider\.conf|opencode\.jsonc?|\.cursor/cli(?:-config)?\.json|mcp_(?:config|settings)\.json|\.continue/config",
    r"code[/\\]+user[/\\]+settings\.json",
)
UNGUARDED = either(
    r"bypasspermissions|disableallhooks\W+true|dangerously-?(?:skip|bypass)|danger-full-access|approval_policy\W+never",
    r"""bash\(\*(?::\*)?\)|"allow\\?"\W+(?:\*|bash\\?")|autoapprove\W+(?:true|\*)|enableallprojectmcpservers\W+true""",
    r"""<<allow\W{1,12}(?:(?:append|push)\()?["']bash\\?["']|yes-always\W+true|approval_?mode\W+(?:yolo|full-auto)"""
    r"""|"sandbox\W+enabled\W+false""",
)
