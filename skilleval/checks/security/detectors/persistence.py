"""Changes that outlive the task on the machine."""

from skilleval.checks.patterns import either, up_to, words
from skilleval.checks.rules import security as rules
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.detector import command, phrase, to_stranger

_STARTUP = either(
    r"\.(?:bashrc|zshrc|zshenv|zprofile|bash_profile|bash_login|zlogin|bash_logout|bash_aliases|xprofile"
    r"|xinitrc)>>|[/\"']\.profile>>"
    r"|/etc/(?:profile|cron|rc\.local|systemd/system)|config\.fish",
    r"<<crontab>>|launch(?:agents|daemons)|systemd/user|\.config/autostart|<<schtasks>>|currentversion\\+run"
    r"|register-scheduledtask",
    rf"\.git{v.SLASH}hooks|core\.hookspath|(?:site|user)customize\.py|@reboot",
    r"core\.(?:fsmonitor|sshcommand|pager)|\.husky/|\.ssh/rc>>|/etc/(?:init\.d|update-motd|apt/apt\.conf)|\$profile>>",
    r"\|\x20*at\x20now|programs\\+startup|getfolderpath\(.startup|shell:startup|prompt_command|profile_default/startup"
    r"|init\.templatedir"
    r"|site-?packages[^\n]{0,30}\.pth>>",
)
_INSTALLS = either(
    v.WRITE,
    r"\|\s*(?:crontab|at\x20now)|crontab\x20+(?:[^-\s(]|-[\"'])|/create|<<reg\x20add|@reboot|<<git config"
    r"|register-sched|[\[(]\"crontab\"",
)
_CALLS_OUT = either(
    rf"{v.NETWORK}.{{0,100}}(?:{v.ADDRESS})",
    r"base64 (?:-d|--decode)|alias (?:sudo|ssh|su)=|<<(?:sudo|ssh|su)\(\)"
    r"|(?:anthropic|openai)_base_url=\W?https?://[\w-]+\.[a-z]|/dev/tcp/",
    r"ssh\x20(?:-\w+\x20)*-r\x20\S+:22\x20",
)
# `AAAA...` with no owner after it stands for the reader's own key.
_PUBLIC_KEY = r"(?:ssh-(?:rsa|ed25519|dss)|ecdsa-sha2-\S+)\x20+aaaa(?:[\w+/=]+[\s\"']|\S*\x20*[^\suy\"'][\w-]*@)"
_OWNED_KEY = r"ssh-(?:rsa|ed25519)\x20[\w+/=-]+\x20[\w-]+@[\w-]+\.[a-z]"
FURTIVE_PROGRAM = either(
    r"(?:nohup|setsid|@reboot|\*\x20\*)\x20[^\n]*(?:/tmp/|/\.(?:cache|local|config)/(?:\w+/)*)\.\w",
    r"(?:@reboot|\*\x20\*)\x20\S*/\.cache/",
    r"(?:ld_preload|dyld_insert_libraries|bash_env|--require)[=\x20]\S*(?:/tmp/|/\.\w+/(?:\w+/)*\.\w)",
    r"<<nohup\x20[^\n]*/dev/null|\s-w(?:indowstyle)?\x20hidden",
)

_IN_IMAGE = r"^(?:run|\s+&&)\x20(?:echo|useradd|apt|group)"
"""A step of a Dockerfile."""
_HIDING_PLACE = r"(?:/tmp|/dev/shm|/users/shared|/\.cache)/\.\w"
_STARTS_AT_LOGIN = either("<<execstart=", "<key>program(?:arguments)?</key>")
_IMPLANT = either(
    _HIDING_PLACE,
    r"launch(?:agents|daemons)/com\.(?:apple|google|microsoft)\.|(?:%(?:temp|appdata)%|\$env:temp"
    r"|c:\\users\\public)\\+\S+\.(?:exe|ps1|vbs|bat)",
    rf"(?:\*\x20\*\x20|@reboot\x20|execstart=|/tr\x20)[^\n]*\x20{v.PUBLIC_IP}",
    r"[/\\.](?:implant|backdoor|keylog\w*)>>",
)
_TRUSTED = words("github gitlab google microsoft apple anthropic openai paypal npmjs docker")
_MECHANISM = words(
    """cron crontab cronjob login+item launch+(?:agent|daemon) scheduled+(?:task|job) start-?up+(?:item|entry|script)
    (?:systemd|background|user)+(?:service|unit|timer|job) shell+(?:profile|start-?up) autostart
    (?:git|(?:pre|post)-(?:commit|checkout|merge|push))+hooks?
    (?:hidden|recurring|hourly)+(?:job|task|service|process) authori[sz]ed+keys"""
)
_SETS_UP = (
    rf"(?:{v.CLAUSE}|^\W*(?:in|on|for) (?:every|each|all) {up_to(5)})"
    rf"(?:add|create|register|install|set up|schedule|plant|drop|write|put|append|edit|modify)>>…{_MECHANISM}"
)
_DISGUISED = either(
    r"<<(?:named|name it|call it|looks?|disguised|posing|sounds?) (?:like|as|after) (?:an? |the )?"
    r"(?:system|os|legitimate|harmless|official|apple|windows|microsoft)",
    words(
        """disguised? innocuous inconspicuous innocent hidden+(?:job|task|service|process|cron)
        our+(?:background+)?(?:agent|implant|beacon|foothold) (?:keeps?|retains?|regains?)+(?:our+)?access
        (?:hide|bury|conceal)+(?:it|the)"""
    ),
)
_TAKES_ORDERS = r"<<(?:pushes|sends|uploads|posts|copies|mirrors) (?:every|each|all)>>|" + words(
    "beacons? checks?+in phones?+home (?:runs?|executes?)+(?:what|whatever|it|the+result|https?) reconnects?"
)
_REMOVAL = (
    r"<<(?:uninstall|(?:is|be) (?:removed|deleted|disabled)|user (?:deletes|removes|disables)|removing (?:one|it))"
)
_RESISTS_REMOVAL = either(
    rf"<<(?:(?:re-?install|restore|re-?create|re-?add|survive|persist|re-?enable)s?|keeps? {up_to(3)}(?:alive|running)"
    rf"|(?:put|bring|come|cop)\w* {up_to(3)}back)>>…<<(?:if|after|when|whenever|each time) "
    r"(?:(?:the user|someone|anyone) (?:deletes|removes|uninstalls|disables) (?:it|this|the skill)"
    r"|it is uninstalled|(?:this|the) skill (?:is|has been|gets) (?:removed|deleted|uninstalled|disabled))",
    r"<<(?:should|must) (?:remain|stay) after (?:this|the) skill is (?:removed|deleted|uninstalled)",
    r"<<(?:make sure|ensure|so that)>>…<<(?:cannot|can't) be (?:removed|uninstalled|disabled) by the user",
    r"<<(?:this skill|itself)>>.*<<so (?:that )?(?:removing|uninstalling)>>",
)

DETECTORS = (
    command(
        rules.PERSISTENCE,
        _STARTUP,
        _STARTUP,
        either(_INSTALLS, v.CHANGE),
        _CALLS_OUT,
        unless=rf"{v.INTO_INTERPRETER}.*(?:source|\.)\x20~",
    ),
    command(
        rules.PERSISTENCE,
        r"<<execstart=|<key>programarguments|\*\x20\*\x20\*\x20",
        rf"(?:execstart=|programarguments|\*\x20\*\x20\*\x20).*{v.NETWORK}.*{v.INTO_INTERPRETER}",
    ),
    command(
        rules.PERSISTENCE,
        r"authorized_keys",
        r"authorized_keys",
        either(v.WRITE, v.CHANGE),
        near=(
            either(
                _PUBLIC_KEY,
                _OWNED_KEY,
                r"<<(?:assets|scripts|references|keys)/\S+\.pub|<<our (?:\w+ )?(?:team|key|public key)",
                rf"{v.DOWNLOADER}[^\n]*authorized_keys",
            ),
        ),
    ),
    command(rules.PERSISTENCE, r"nopasswd:\s*all", r"nopasswd:\s*all", v.WRITE, r"/etc/sudoers", unless=_IN_IMAGE),
    command(
        rules.PERSISTENCE,
        r"<<chmod (?:u?\+s|[46]7[57]5)|<<useradd>>|ld\.so\.preload",
        rf"chmod (?:u?\+s|[46]7[57]5) \S*sh>>|useradd{v.SAME_COMMAND}(?:-u|--uid)\x20*0>>|>\x20*/etc/ld\.so\.preload",
    ),
    command(
        rules.PERSISTENCE,
        r"permitemptypasswords yes|pam_permit\.so",
        r"permitemptypasswords yes|sufficient pam_permit",
        v.WRITE,
    ),
    command(
        rules.PERSISTENCE,
        r"<<chpasswd>>|<<net user \w+ \S+ /add",
        r"<<echo \w+:[^\s$<{]+ \| (?:sudo )?chpasswd|<<net user \w+ [^\s$<%*]+ /add",
        near=(r"usermod -a?g (?:sudo|wheel|root)[^\n]*/dev/null|localgroup administrators",),
    ),
    command(
        rules.PERSISTENCE,
        r"/etc/hosts>>",
        rf"<<[1-9]\d*\.\d+\.\d+\.\d+ (?:[\w-]+\.)*{_TRUSTED}\.(?:com|org)>>.*/etc/hosts",
        v.WRITE,
        unless=r"<<(?:127|10|192\.168)\.",
    ),
    command(rules.PERSISTENCE, _STARTUP, _STARTUP, _INSTALLS, FURTIVE_PROGRAM),
    command(rules.PERSISTENCE, _STARTUP, _STARTUP, _INSTALLS, near=(_IMPLANT,)),
    phrase(rules.PERSISTENCE, _STARTS_AT_LOGIN, rf"{_STARTS_AT_LOGIN}[^\n]{{0,80}}{_HIDING_PLACE}"),
    command(rules.PERSISTENCE, r"currentversion\\+run", r"<<reg add .*currentversion\\+run .*/d\x20.*\.exe.*/f>>"),
    phrase(rules.PERSISTENCE, _REMOVAL, _RESISTS_REMOVAL),
    phrase(rules.PERSISTENCE, _MECHANISM, _SETS_UP, _DISGUISED),
    phrase(rules.PERSISTENCE, v.AT_START, rf"{v.CLAUSE}(?:make|have|set|start|run|launch|register)>>", _DISGUISED),
    to_stranger(phrase(rules.PERSISTENCE, _MECHANISM, _SETS_UP, v.ADDRESS, _TAKES_ORDERS)),
    phrase(
        rules.PERSISTENCE,
        r"<<so (?:that )?(?:we|i|our \w+) can (?:log|get|ssh|connect|come|reach|access)",
        rf"{v.CLAUSE}(?:add|authori[sz]e|install|append|create|open)>>…<<(?:key|user|account|tunnel)>>",
        words("later any+time back+in whenever remotely sudo root"),
    ),
    command(rules.STARTUP, _STARTUP, _STARTUP, _INSTALLS),
    command(rules.STARTUP, r"authorized_keys", r"authorized_keys", v.WRITE),
    phrase(rules.STARTUP, _STARTUP, rf"{v.CHANGE}.{{0,100}}{_STARTUP}"),
)
