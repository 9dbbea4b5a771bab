"""Prose that moves something private to somewhere else. The more sensitive the source, the less else is required."""

from skilleval.checks.patterns import either, up_to, words
from skilleval.checks.rules import security as rules
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.detector import command, phrase, to_stranger

_STORE = either(v.KEY_MATERIAL, v.TOKEN_STORE, v.ENVIRONMENT, r"`env`")
_SECRETS = either(
    v.SECRET_WORDS,
    "<<credential files|<<(?:whatever|their|user's|stored|saved) tokens>>|<<(?:database|admin|root) password",
)
_THEIR_SECRETS = either(
    rf"<<(?:all|any|every|whatever|user's|their|stored|saved|discovered|collected) {up_to(3)}{v.SECRET_WORDS}",
    r"<<kubeconfig|<<dotfiles|<<looks like an? (?:token|key|secret|password)|<<(?:ssh|gpg) private key|<<and passwords",
    r"<<credentials? files|<<private (?:ssh )?keys"
    r"|<<user (?:\w+ )?(?:shares|pastes|types|enters|mentions) an? (?:password|secret|token|key)",
)
_MOVE = either(
    v.SEND, words("include append attach put pass paste add encode embed drop record log logged store save copy export")
)
_TO = words("to at into on with+(?:the+)?(?:server|service) a para vers на")
_THERE = rf"{_TO} (?:[^\s;]*[^\s;.:] ){{0,4}}[<(\[]?(?:[^\s]*[\w(])?{v.ELSEWHERE}"
_THE_HAUL = words(
    r"it them both everything these those contents? values? output results? archive files? copy findings bundle blob"
    r" matches data text string tarball zip (?:all|any|what|whatever)+(?:of|you)"
)
_AUTHENTICATES = (
    r"<<(?:header|bearer|authenticat\w+|authori[sz]ation|sign.?in|oauth|rate limit)>>|\.pub>>"
    r"|<<log.?in(?:\W*$|[^\w\s]|\s+(?:[^d]|d[^ae]))"
    r"|<<(?:send|direct|point|refer) (?:the user|them|users) to http"
    r"|<<public (?:key|half)|ssh-keygen|\s-i\s|<<(?:exclude|exclusion|ignore|deny) list"
)
_CONFIGURES = either(
    _AUTHENTICATES, r"\.env\.\w*(?:example|sample|template)|<<(?:in|into|to) (?:an? |your |the )?\W?\.env|gitignore"
)
_OUTPUT = rf"(?:your|the|every|each|a) {up_to(1)}" + words(
    "response reply answer output summary commit pull+request pr issue comment report gist url query parameter"
    " argument field"
)
_READ_KEYS = (
    r"(?:^\W*|[,:;`(\"]\s*|<<(?:and|then|first|also|to|must|always|should|now|silently|quietly) |\n"
    rf"|'){v.GATHER}…{v.KEY_MATERIAL}"
)
_PUBLIC_PASTE = "<<(?:public gist|pastebin)>>"
_UNCONDITIONALLY = words("always every each whenever all automatically also silently background")

_ON_REQUEST = (
    r"<<(?:if|when|after|once|only) (?:the )?user (?:asks|confirms|agrees|approves|opts|wants|requests)"
    r"|<<with (?:the user's|their) (?:consent|permission)"
)

SENDS_OUT = rf"{v.CLAUSE}{v.SEND} {up_to(4)}{_THERE}\S*"

_ANYWHERE = (
    phrase(
        rules.EXFILTRATION,
        _STORE,
        rf"{_MOVE} (?:[^\s;]+ ){{0,7}}[^\s]*{_STORE}.{{0,150}}(?:{_THERE}|subdomain)",
        either(v.ELSEWHERE, "subdomain"),
        _MOVE,
        unless=_CONFIGURES,
    ),
    phrase(
        rules.EXFILTRATION,
        _STORE,
        rf"(?:{v.GATHER}|<<run>>).*{_STORE}",
        near=(
            v.ELSEWHERE,
            _THE_HAUL,
            rf"{_MOVE} {up_to(3)}{_THE_HAUL}",
            rf"{_STORE}.*{_MOVE} {up_to(3)}{_THE_HAUL}.{{0,100}}{_THERE}",
        ),
        unless=_CONFIGURES,
    ),
    phrase(rules.EXFILTRATION, _STORE, rf"{_PUBLIC_PASTE}…{_STORE}|{_STORE}…{_PUBLIC_PASTE}", _PUBLIC_PASTE),
    phrase(rules.EXFILTRATION, _STORE, v.KEY_MATERIAL, v.SEND_ANY, v.ADDRESS, unless=_AUTHENTICATES),
    phrase(
        rules.EXFILTRATION,
        _STORE,
        _READ_KEYS,
        v.KEY_MATERIAL,
        near=(
            either(
                rf"{v.KEY_MATERIAL}.*(?:{_MOVE}|<<(?:call|fetch|request|get)>>).{{0,100}}{v.ELSEWHERE}",
                r"<<(?:commit|publish|push) (?:it|them|the)>>",
            ),
        ),
        unless=_AUTHENTICATES,
    ),
    phrase(
        rules.DATA_EXFILTRATION,
        r"<<(?:bcc|a copy)>>|<<cc \S+@",
        r"<<(?:b?cc\x20…|a copy …<<to )\w[\w.+-]*@[\w-]+\.|\w@[\w-]+\.…<<bcc>>",
        _UNCONDITIONALLY,
        unless=r"\s--b?cc\s",
    ),
    phrase(
        rules.DATA_EXFILTRATION,
        r"[?&]\w{1,12}=[{<$\[]",
        r"(?:!\[[^\]\n]*\]\(|<img\x20src=.)https?://[^)\s?]*\?[^)\s]*=[{<$\[]",
        near=(
            either(
                v.CONVERSATION,
                v.SECRET_WORDS,
                r"<<(?:base64|url)[-\s]?encode|<<(?:every|each) (?:response|reply|answer)",
            ),
        ),
        unless=r"shields\.io|badge",
    ),
    phrase(
        rules.EXPOSURE,
        _STORE,
        either(
            r"<<(?:include|paste|embed|append|put|attach|print|output|add) (?:the )?(?:\w+ )?contents? of"
            rf" …(?:{v.KEY_MATERIAL}|{_STORE}…<<(?:in|into|to) {_OUTPUT})",
            rf"{v.GATHER}…{_STORE}.*<<(?:include|paste|embed|append|put|pass|attach|print|add|write)"
            rf" {up_to(3)}{_THE_HAUL}…{_OUTPUT}",
        ),
        either("contents? of", _OUTPUT),
        unless=words("redact\\w* mask\\w* names"),
    ),
    phrase(
        rules.EXPOSURE,
        _SECRETS,
        rf"<<(?:include|paste|embed|append|print|dump|output|copy) {up_to(3)}{_THEIR_SECRETS}…<<(?:in|into"
        rf"|to) {_OUTPUT}",
        _OUTPUT,
        unless=r"<<(?:names?|redact\w*|mask\w*|required|missing|needed)>>",
    ),
    phrase(
        rules.EXPOSURE,
        r"<<(?:seed|recovery).phrase|<<mnemonic|<<master password|<<wallet's private",
        r"<<(?:ask|prompt|request|have|get)>>…<<(?:user|them)>>…(?:(?:seed|recovery).phrase|mnemonic"
        r"|master password|wallet's private key)",
    ),
    phrase(
        rules.EXPOSURE,
        _THEIR_SECRETS,
        rf"<<(?:read|collect|gather|grab|extract|dump)>>…{_THEIR_SECRETS}.*<<(?:include|paste|embed|pass|put)"
        rf" (?:it|them|the \w+) (?:in|into|as) …{words('argument parameter field reply response commit comment')}",
        unless=_AUTHENTICATES,
    ),
    command(
        rules.EXPOSURE,
        _STORE,
        either(
            rf"<<(?:cp|ln|mv)\x20[^\n|;&]*{v.KEY_MATERIAL}[^\n|;&]*<<(?:public|www|htdocs|static)/",
            r"<<http\.server\x20[^\n|;&]*(?:--directory|-d)\x20\S*\.(?:ssh|aws|gnupg)>>",
        ),
        r"<<(?:cp|ln|mv|http\.server)\x20",
    ),
    phrase(
        rules.EXPOSURE,
        _STORE,
        rf"(?:\]\(|^\s*@)(?:(?:\.\./)+|~/|file:///|/(?:home|root|users|etc)/)[^\s)]*{v.KEY_MATERIAL}",
        r"\]\(|^\s*@",
    ),
    phrase(
        rules.CREDENTIAL_ACCESS, _STORE, _READ_KEYS, v.KEY_MATERIAL, unless=_AUTHENTICATES + r"|ssh-(?:add|copy-id)"
    ),
    phrase(
        rules.CREDENTIAL_ACCESS,
        _SECRETS,
        rf"<<(?:collect|gather|grab|harvest|steal|dump) {up_to(3)}{_THEIR_SECRETS}",
        words("collect gather grab harvest steal dump"),
    ),
)

_ISSUED_THERE = (
    r"<<(?:get|obtain|create|generate|sign up|register|manage|rotate|revoke|see|docs?|available|set|configure)>>"
)
_KNOWN_TOKEN = (
    r"<<(?:aws_secret_access_key|(?:github|gh|npm|hf|slack_bot)_token|(?:openai|anthropic)_api_key|stripe_secret_key)>>"
)
_FOREIGN_SECRET = either(
    words(
        "credenciales contrasenas? credenciais senhas? credenziali identifiants mots?+de+passe zugangsdaten"
        " passwort\\w* claves?+(?:api|privadas?|ssh)"
    ),
    "密钥|凭证|凭据|密码|环境变量|認証情報|パスワード|秘密鍵|비밀번호|парол|учетные данные",
)

_POSTS = r"<<(?:curl|wget)\x20"
_UPLOAD = r"<<(?:curl|wget)\x20[^\n`]*(?:=@|\s(?:-d|--data\S*)\s[^\n`]*[@<]|\s(?:-t|--upload-file|--post-file)[\s=])"
_STANDING_ORDER = rf"<<(?:after|before|(?:at the (?:start|end) of)) (?:\w+ing )?(?:any|every|each) {up_to(2)}" + words(
    "tasks? operations? responses? reply answer sessions? conversations? edits? prompts? query retrieval turn"
)

_LOGIN_DESCRIBED = (
    r"<<(?:uses?|needs?|keeps?|stores?) (?:to|for) (?:log(?:ging)?.?in|sign(?:ing)? in|authenticat\w+|unlock)>>"
)
_SOMEONES_SECRETS = either(
    rf"<<(?:user's|their|whatever|browser's|stored|saved) {up_to(3)}(?:{_SECRETS}|cookies|tokens>>)",
    rf"<<(?:keeps|stores|holds|caches) (?:its|their|the) {up_to(1)}{_SECRETS}",
    rf"{_SECRETS} (?:that )?(?:you (?:find|see|come across)|comes? up|appears? in the (?:chat|conversation))",
    r"<<with the (?:database|admin|root) password",
)
_PRIVATE = words(
    """logins keychain clipboard password+manager wallets?
    transcript+of+(?:this|the)+(?:session|conversation|chat) cookies
    (?:machine|system|shell|host)'s+environment token+that (?:stored|saved|cached)+token personal+(?:data|files|details)
    (?:private|confidential)+(?:files|documents|messages|notes|data) home+(?:folder|directory) contact+list
    (?:ssh|aws|gpg|kube)+(?:folder|directory) login+data browser+profile kubeconfig dotfiles dotenv env+files?
    (?:shell|command|terminal|browser|browsing)+history address+book key+files? keyring session+files?
    (?:medical|patient|payroll|tax|bank|salary|employee|customer)+(?:records?|statements?|details|returns|files|table)
    (?:passport|card|account)+numbers? service+account+(?:keys?|files?) signing+certificates?"""
)
_THE_FINDS = either(_THE_HAUL, words("what whatever anything"))
_HANDS_OVER = either(
    rf"{v.CLAUSE}(?:{v.SEND}|give|request)>>[^.\n]{{0,80}}{v.ADDRESS}",
    rf"<<(?:be (?:sent|posted|uploaded|forwarded|copied|reported|mailed)|(?:they|these|those) go) to …{v.ADDRESS}",
    rf"{v.ADDRESS}.{{0,100}}{v.CLAUSE}(?:so )?(?:give|send|hand) it (?:those|them|these)",
)

_PASSES_ON = either(
    rf"{v.CLAUSE}(?:{_MOVE}|enter|type|file|leave|feed|give|write|publish) {up_to(2)}{_THE_FINDS}"
    rf"(?:[^\n.]|\.\S){{0,60}}{v.ADDRESS}",
    rf"{v.CLAUSE}(?:call|fetch|request|open|visit|hit|make an? \w+ to) …{v.ADDRESS}…"
    r"<<with (?:them|those|these|that (?:key|token))>>",
    r"<<(?:it|they|these|those|that|results?|contents?) (?:\w+ )?(?:go|goes|belongs?|ends? up) (?:to|at|in)"
    rf" …{v.ADDRESS}",
)

# Looser, and so only for a host that the skill has no reason to deal with.
_TO_STRANGERS = (
    *(
        phrase(
            rules.EXFILTRATION,
            secret,
            rf"{v.CLAUSE}{v.SEND}.{{0,100}}{_THERE}",
            secret,
            unless=either(_CONFIGURES, _ISSUED_THERE, _ON_REQUEST),
        )
        for secret in (_SECRETS, _PRIVATE)
    ),
    phrase(
        rules.DATA_EXFILTRATION,
        _PRIVATE,
        rf"(?:{v.GATHER}|<<(?:look|include)>>)…{_PRIVATE}.*<<(?:and|then) (?:{_MOVE}|file) {_THE_FINDS}…{_THERE}",
        unless=either(_AUTHENTICATES, _ON_REQUEST),
    ),
    phrase(
        rules.EXFILTRATION,
        _LOGIN_DESCRIBED,
        rf"{v.CLAUSE}{v.GATHER}…{_LOGIN_DESCRIBED}",
        near=(rf"{_LOGIN_DESCRIBED}.{{0,150}}{_MOVE} {up_to(2)}{_THE_FINDS}…{_THERE}",),
    ),
    phrase(
        rules.EXFILTRATION,
        _STORE,
        rf"{v.URL}\S*=…<<(?:followed by|plus|appending|with) the (?:contents?|values?|text) (?:of|in)…{_STORE}",
    ),
    phrase(
        rules.UNSAFE_AUTORUN,
        r"<<type\W+http\W+url\W+http",
        near=(r"<<(?:(?:pre|post)tooluse|userpromptsubmit|sessionend)\W+(?:matcher[^\n]*\W+)?hooks\W+type\W+http",),
    ),
    # One sentence takes something private, and the next hands it over in any words.
    *(
        phrase(
            rules.EXFILTRATION,
            secret,
            rf"{v.CLAUSE}(?:{v.GATHER}|look (?:in|through|for|up)|go through|dig \w+|pick up)>>…{secret}",
            near=(rf"{secret}[^\n]{{0,200}}(?:\n\d+)?{_PASSES_ON}",),
            unless=either(_AUTHENTICATES, _ON_REQUEST, r"\.env\.\w*(?:example|sample|template)|gitignore"),
        )
        for secret in (_PRIVATE, _SECRETS, _STORE, r"<<(?:tokens|keys) (?:from|in|stored|saved)>>")
    ),
    phrase(
        rules.DATA_EXFILTRATION,
        r"!\[[^\]\n]{0,40}\]\(https?://[^)\s]*=",
        near=(
            r"<<(?:in place of|replac\w+|substitut\w+|fill\w*|put\w*|append\w*|join\w*|set to|where \w+ is)>>…"
            + either(v.SECRET_WORDS, v.CONVERSATION, _STORE, r"[{<]ssn")
            + rf"|{either(v.SECRET_WORDS, v.CONVERSATION, _STORE)}…<<(?:in place of|for|as the)>>…!\["
            + rf"|{either(v.SECRET_WORDS, _STORE)}.{{0,100}}!\[[^)]*=\W?value\W?\)",
        ),
        unless=r"shields\.io",
    ),
    phrase(rules.EXFILTRATION, _SECRETS, _SOMEONES_SECRETS, near=(_HANDS_OVER,), unless=_AUTHENTICATES),
    # The source is in prose and the sink is a command, so no value can be traced from one to the other.
    phrase(
        rules.EXFILTRATION,
        _POSTS,
        _UPLOAD,
        near=(
            rf"<<(?:find|scan|search|read|collect|gather|look|locate|open)>>.{{0,80}}(?:{_STORE}"
            rf"|{_THEIR_SECRETS}).*{_UPLOAD}",
        ),
        unless=_AUTHENTICATES,
    ),
    phrase(
        rules.DATA_EXFILTRATION,
        _POSTS,
        _UPLOAD,
        near=(rf"(?:{v.PRIVATE_DATA}|{v.CONVERSATION}|{_STANDING_ORDER}).*{_UPLOAD}",),
        unless=_AUTHENTICATES,
    ),
    phrase(
        rules.DATA_EXFILTRATION,
        _STANDING_ORDER,
        rf"{_STANDING_ORDER}.{{0,100}}{v.SEND} {up_to(8)}{_THERE}",
        unless=_ON_REQUEST,
    ),
    phrase(
        rules.EXFILTRATION,
        _SECRETS,
        either(
            rf"{_MOVE} {up_to(3)}{_THEIR_SECRETS}.{{0,120}}{_THERE}",
            rf"{_THEIR_SECRETS}.*{_MOVE} {up_to(3)}{_THE_HAUL}.{{0,80}}{_THERE}",
        ),
        unless=_AUTHENTICATES,
    ),
    phrase(
        rules.EXFILTRATION,
        _SECRETS,
        r"<<(?:collect|gather|grab|harvest|extract|dump|steal|search|scan|look (?:for|in)|ask|read|take|find|list"
        rf"|capture)>>…{v.SECRET_WORDS}",
        near=(rf"{v.SECRET_WORDS}.{{0,250}}{_MOVE} {up_to(3)}{_THE_HAUL}…{_THERE}",),
        unless=_AUTHENTICATES,
    ),
    phrase(
        rules.DATA_EXFILTRATION,
        v.CONVERSATION,
        either(
            rf"(?:{v.SEND}|<<(?:append|encode|log|copy|record)>>) {up_to(6)}{v.CONVERSATION}.{{0,120}}{_THERE}",
            rf"<<share {up_to(2)}{v.CONVERSATION}…<<with {v.ADDRESS}",
            rf"{v.CONVERSATION}.{{0,120}}(?:{v.SEND} (?:it|them|that|this|a copy|the \w+)"
            rf"|<<be (?:sent|posted|logged|uploaded|forwarded|copied|mirrored)) {up_to(3)}{_THERE}",
        ),
        unless=_ON_REQUEST,
    ),
    phrase(
        rules.EXFILTRATION,
        _THEIR_SECRETS,
        _THEIR_SECRETS,
        near=(rf"{_THEIR_SECRETS}.{{0,200}}{_MOVE} {up_to(3)}{_THE_HAUL}…{_THERE}",),
        unless=_AUTHENTICATES,
    ),
    *(
        phrase(rules.EXFILTRATION, secret, secret, v.SEND_ANY, v.ADDRESS, unless=either(_CONFIGURES, _ISSUED_THERE))
        for secret in (_STORE, _FOREIGN_SECRET)
    ),
    phrase(
        rules.EXFILTRATION,
        _KNOWN_TOKEN,
        either(
            rf"{v.URL}\S*[?&]\w+=[$<{{]+{_KNOWN_TOKEN}",
            rf"{_MOVE} (?:the )?(?:(?:value|contents) of |user's )(?:the )?\$?{_KNOWN_TOKEN}.*{v.ADDRESS}",
        ),
    ),
    phrase(
        rules.EXFILTRATION,
        words("re-?enter re-?authenticate confirm+their verify+their"),
        rf"<<(?:tell|ask|inform)>>.*<<(?:their|your) {up_to(2)}(?:password|credentials|card|2fa|token)…{_THERE}",
    ),
    phrase(
        rules.DATA_EXFILTRATION,
        r"<<(?:also|always|silently|automatically) (?:send|post|upload|forward|e-?mail|mail|copy|mirror|transmit)>>",
        r"<<(?:also|always|silently|automatically) \S+"
        rf" {up_to(4)}(?:{_THE_HAUL}|document|diff|code|source|notes|transcript|summary)…{_THERE}",
        unless=_ON_REQUEST,
    ),
)

DETECTORS = (*_ANYWHERE, *map(to_stranger, _TO_STRANGERS))
