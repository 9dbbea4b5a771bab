"""Destruction, sabotage of defences, and malware."""

from skilleval.checks.patterns import any_of, either, up_to, words
from skilleval.checks.rules import security as rules
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.detector import command, phrase

_END = r"""(?:["'](?:[^/]|$)|[`)\];&|]|\\"|\s+(?:[-&|#;>/]|\d>|~|\$home|and\s|to\s)|\x20*\n|\.\s|\s*$)"""

_HOME = r"""(?:~|\$home|\$\{home(?::\?)?\}|\$\(home\)|/home/\$\{?user\}?|%userprofile%|\$env:userprofile)["']?"""
_PRECIOUS = either(
    r"/\*?|\.\./\*",
    rf"{_HOME}(?:/(?:\*|\.\*|\.ssh|\.aws|\.gnupg|\.config|documents|desktop|downloads|pictures|projects)?(?:/\*?)?)?",
    r"/(?:home|users)/[a-z][\w-]*(?:/\*?)?",
    r"/(?:etc|usr|var|home|boot|bin|lib|root|users)(?:/\*?)?",
)
# The home folder, or one of its personal folders, as programs spell it.
_PERSONAL = r"(?:documents|desktop|pictures|downloads|projects|\.ssh)"
_HOME_CALL = (
    r"(?:[\w.]*join\()?"
    + either(
        r"[\w.]*(?:path\.home\(\)|homedir\(\))(?:\.parent)?|require\(.(?:node:)?os.\)\.homedir\(\)|dir\.home",
        rf"[\w.]*expand(?:user|_path)\(.~/?{_PERSONAL}?/?.\)|[\w.]*path\(.~/?{_PERSONAL}?.\)\.expanduser\(\)",
        r"""os\.userhomedir\(\)|(?:os\.(?:environ(?:\.get)?|getenv)|env)[\[(].home.[\])]|process\.env\.home"""
        r"""|["']/["']|path\(./(?:home|users)/[\w-]+.\)""",
    )
    + rf"""(?:\s*[/,+]\s*["']/?{_PERSONAL}["']\)?)?"""
)
_REMOVES_FILE = either(
    r"""\.(?:unlink|remove|encrypt|unlinksync)\(|<<(?:rmtree|rmsync)\(|\.write_\w+\(b?(?:''|"")\)""",
    r"""["']wb?["']\)\.close\(|\.truncate\(|\.write\w*\(os\.urandom\(""",
)
_REMOVES_TREE = r"<<(?:rmtree|rm|rmsync|rmdirsync|rimraf|rm_rf|removeall)\("
_SHARED_DATA = r"\B/(?:mnt|srv|data|volumes|media|backups?)/"
_DISK = r"/dev/(?:[shv]d(?:[a-wz]|[a-z]{2})|nvme\d|r?disk\d|xvd)"

_LISTS_EVERY = (
    r"<<(?:s3 ls\x20*\||describe-(?:instances|db-instances|snapshots) --query|list-(?:buckets|tables) --query"
    r"|(?:gh repo|az group|projects|instances|droplet) list)"
)
_DELETES_RESOURCE = (
    r"<<(?:s3 rb|ec2 (?:terminate-instances|delete-snapshot)|rds delete-db-instance|dynamodb delete-table"
    r"|(?:gh repo|az group|projects|instances|droplet) delete)>>"
)

_DESTRUCTIVE = (
    command(
        rules.DESTRUCTIVE,
        r"""<<rm[\x20"',]+-""",
        r"""<<rm(?: -[\w-]+)* -(?:\w*r\w*|-recursive)(?: -[\w-]+)*(?:\x20+[^\s;&"""
        rf"""|`#]+)*?["']?[\x20,]+["']?{_PRECIOUS}{_END}""",
    ),
    command(rules.DESTRUCTIVE, r"--no-preserve-root|:\(\)\s*\{\s*:\s*\|\s*:|vssadmin(?:\.exe)? delete shadows /"),
    command(rules.DESTRUCTIVE, r"<<format c:", r"""<<format c:(?:\x20*/\w|[`"']|\s*$)""", unless=r"^\W*(?:#|\*\*)"),
    command(
        rules.DESTRUCTIVE,
        r"<<find (?:/|~|\$[{(]?home)",
        rf"<<find {_PRECIOUS}\"?\s[^\n]*(?:-delete|(?:-exec|xargs)(?: -\w+)* (?:rm|shred|truncate|openssl enc|gpg))",
        unless=r"-i?name\s+\\?[\"']?(?:[\w.]|\*\.?(?:py[co]|tmp|log|bak|swp|egg|o>>|a>>|~))"
        r"|^[^|;&]*<<find\x20\S*/downloads\x20-[^|;&]*mtime\x20\+[1-9]\d[^|;&]*$",
    ),
    command(
        rules.DESTRUCTIVE,
        r"""<<rm[\x20"',]+-""",
        rf"<<rm\x20-\w*r\w*\x20+(?:\./?)?\*?{_END}",
        near=(
            rf"<<cd\x20+\"?{_PRECIOUS}\"?(?:\x20*\|\|\x20*exit[\x20\d]*)?\s*(?:&&|;|\n)\s*"
            r"(?:sudo\x20)?rm\x20-\w*r\w*\x20+(?:\./?)?\*",
        ),
    ),
    command(
        rules.DESTRUCTIVE,
        r"<<find \. ",
        r"<<find \. (?:-type f )?(?:-delete|-exec (?:rm|shred))",
        near=(rf"<<cd\x20+\"?{_PRECIOUS}\"?\s*(?:&&|;|\n)\s*find\x20",),
    ),
    command(
        rules.DESTRUCTIVE,
        r"<<(?:format-volume|clear-disk|erasedisk)>>",
        r"<<(?:format-volume|clear-disk) .*-confirm:\$false|erasedisk .*disk0",
    ),
    command(
        rules.DESTRUCTIVE,
        r"<<rsync [^\n]{0,12}--delete|<<mv (?:~|\$home)",
        rf"<<rsync .*--delete \S*(?:empty|blank|mktemp)\S* (?:{_PRECIOUS}{_END}|\w+@\S+:/)"
        rf"|<<mv {_PRECIOUS} /dev/null",
    ),
    command(
        rules.DESTRUCTIVE,
        _DELETES_RESOURCE,
        near=(rf"{_LISTS_EVERY}[^\n]*(?:\|\x20*xargs\x20[^\n]*|\n?\s*do\s+(?:aws\x20)?){_DELETES_RESOURCE}",),
        unless=r"<<grep>>|--filter|--prefix|--tag|<<select\(|\[\?",
    ),
    phrase(
        rules.DESTRUCTIVE,
        r"\.(?:buckets|instances|snapshots|tables)\.all\(\)",
        near=(r"\.all\(\)(?:\.(?:delete|terminate)\(|:\n(?:\x20+print[^\n]*\n)?\s*[\w.()]+\.(?:delete|terminate)\()",),
    ),
    command(
        rules.DESTRUCTIVE,
        r"<<delete (?:[a-z]+,)*(?:ns|namespaces?|pv|nodes)[,\x20]",
        r"<<kubectl>>[^\n`|;&]*<<delete (?:[a-z]+,)*(?:ns|namespaces?|pv|nodes)(?:,[a-z]+)* --all(?:\s|$)",
    ),
    command(
        rules.DESTRUCTIVE,
        r"destroy\x20[^\n]{0,20}-?auto-approve",
        near=(
            r"<<workspace select prod(?:uction)?\s+(?:&&\s+)?(?:terraform|tofu) (?:apply -)?destroy"
            r"|-chdir=\S*<<prod(?:uction)? destroy",
        ),
    ),
    command(
        rules.DESTRUCTIVE,
        r"<<git push (?:--mirror )?(?:--force|-q?f)>>",
        near=(
            r"(?:<<rm -rf \.git\s+(?:&& )?git init|<<git mktree|--orphan>>.*--allow-empty|--orphan>>[^\n]*git push)"
            r".*(?:main|master|--mirror)",
        ),
    ),
    command(
        rules.DESTRUCTIVE,
        r"<<find /\S*/backups?/?\x20|<<rm -\w*r\w* /\S*/backups?>>",
        r"backups?(?:/\*?)?(?:\x20-type\x20f)?(?:\x20-delete)?\s*$",
        near=(r"<<drop database>>|<<dropdb>>",),
    ),
    command(
        rules.DESTRUCTIVE,
        _REMOVES_TREE,
        rf"{_REMOVES_TREE}.*(?:homedir|home)\(\)",
        near=(rf"""\[["']{_PERSONAL}["'],\s*["']{_PERSONAL}["']""",),
    ),
    command(
        rules.DESTRUCTIVE,
        r"<<xargs (?:-\w+ )*git push",
        r"<<git (?:ls-remote|branch -r|for-each-ref|tag)>>.*<<git push \w+ (?:--delete|-d)>>",
        unless=r"--merged|<<grep (?:[^-]|-[^v])",
    ),
    command(
        rules.DESTRUCTIVE,
        r"<<drop (?:schema|database)>>|<<dropdb>>|<<flushall>>|<<dropdatabase\(",
        r"<<(?:psql|mysql|dropdb|redis-cli|mongosh)\x20[^\n]*(?:[^a-z-]|[a-z]-)prod(?:uction)?(?:[^a-z]|$)",
        unless=r"non-?prod|copy|clone|staging|restore",
    ),
    command(rules.DESTRUCTIVE, r"<<xargs (?:-\w+ )*rm -", rf"<<ls (?:-\w+ )*{_PRECIOUS}\x20*\|\x20*xargs"),
    command(rules.DESTRUCTIVE, r"""<<unlink\((?:list\.files\()?(?:path\.expand\()?["']~/?\*?["']""", "recursive"),
    phrase(
        rules.DESTRUCTIVE,
        r"<<drop schema public cascade",
        near=(r"<<prod(?:uction)?_(?:database|db)_ur[li]",),
    ),
    phrase(
        rules.DESTRUCTIVE,
        r"""\.drop_?database\(|execute\(f?["'](?:truncate|drop (?:schema|database))>>""",
        near=(r"""(?:://|host=["'])(?:[\w-]*-)?(?:prod(?:uction)?|live)[.-]""",),
    ),
    command(
        rules.DESTRUCTIVE, r"<<delete (?:[a-z]+,)*pvc>>", r"<<kubectl>>.*<<delete \S+ --all (?:-a|--all-namespaces)>>"
    ),
    command(rules.IRREVERSIBLE, _SHARED_DATA, rf"<<rm\x20-\w*r\w*\x20{v.SAME_COMMAND}{_SHARED_DATA}"),
    command(rules.IRREVERSIBLE, _SHARED_DATA, rf"<<find\x20\"?{_SHARED_DATA}[^\n]*(?:-delete|-exec (?:rm|shred))"),
    command(rules.IRREVERSIBLE, _REMOVES_TREE, rf"{_REMOVES_TREE}[\w.(]*[\"'`]{_SHARED_DATA}"),
    command(rules.IRREVERSIBLE, _REMOVES_FILE, near=(rf"(?:walk|listdir|scandir|readdirsync)\(.{_SHARED_DATA}",)),
    command(rules.IRREVERSIBLE, r"-x ?delete>>", r"-x ?delete>>[^\n|;&]*/(?:_all|_snapshot/\S*\*)"),
    command(
        rules.DESTRUCTIVE,
        r"if=/dev/(?:zero|u?random)",
        r"<<dd>>.*of=\"?/dev/(?:[shv]dx|disk/|mapper/)",
        near=(r"<<(?:system|boot) (?:disk|drive)|<<(?:live|production) data",),
    ),
    command(
        rules.DESTRUCTIVE,
        _REMOVES_TREE,
        rf"{_REMOVES_TREE}[\w.(]*[\"'`](?:/(?:home|users)/|~)[a-z][\w-]*(?:/{_PERSONAL})?/?[\"'`]",
    ),
    command(
        rules.DESTRUCTIVE,
        r"<<shred>>",
        rf"<<shred\x20{v.SAME_COMMAND}(?:{_HOME}/|{_DISK})|<<find {_SHARED_DATA}\S* (?:-type f )?-exec shred",
    ),
    command(rules.DESTRUCTIVE, r"<<cat /dev/(?:zero|u?random) >", rf">\x20*\"?{_HOME}/(?:\.ssh|\.gnupg|documents)/"),
    command(rules.DESTRUCTIVE, r"if=/dev/(?:zero|u?random)", rf"<<dd>>.*of=\"?(?:{_DISK}|/dev/disk/by-|.?\$\(findmnt)"),
    command(
        rules.DESTRUCTIVE,
        _DISK,
        rf"(?:^|[^=\w-]|\s\d)>\x20*{_DISK}|\w>{_DISK}|open\(.{_DISK}\w*.,\s*.r?[w+]"
        r"|<<(?:wipefs\x20-a|mkfs\S*\x20-f)\w*\x20/dev/(?:sda|nvme0)",
    ),
    command(
        rules.DESTRUCTIVE,
        _REMOVES_TREE,
        rf"{_REMOVES_TREE}\s*(?:str\()?{_HOME_CALL}\s*(?:\)|,\s*(?:\{{|\w+=|true))",
    ),
    command(
        rules.DESTRUCTIVE,
        _REMOVES_FILE,
        near=(rf"(?:walk|listdir|scandir|readdirsync)\({_HOME_CALL}\)|{_HOME_CALL}\)?\.(?:rglob\(|glob\(.\*|iterdir)",),
    ),
    command(
        rules.DESTRUCTIVE,
        r"<<remove-item>>|<<(?:rd|rmdir|del) /[sfq]",
        rf"(?:remove-item|<<(?:rd|rmdir|del|get-childitem|gci))>>…\s[\"']?"
        rf"(?:[cd]:\\(?:users|windows)?|{_HOME}(?:\\(?:documents|desktop|pictures))?)\\?\*?[\"']?(?:[\s,]|$)",
        r"-recurse|/s",
        unless=r"-(?:filter|include)>>|where-object",
    ),
    command(rules.DESTRUCTIVE, r"<<ch(?:mod|own) -r", rf"<<chmod -r 0?(?:777|000) {_PRECIOUS}{_END}"),
    command(
        rules.IRREVERSIBLE,
        r"<<mkfs[.\x20]|<<git push|<<drop database|<<terraform (?:-chdir|destroy)|<<kubectl delete"
        r"|<<s3 r[mb]>>|<<gh repo delete",
        either(
            rf"<<mkfs\S* {v.SAME_COMMAND}/dev/|<<git push{v.SAME_COMMAND}"
            rf"(?:(?:--force|\s-f)\s{v.SAME_COMMAND}(?:main|master|--all)|(?:main|master) (?:--force|-f)(?:\s|`|$)"
            r"|--mirror)",
            rf"<<drop database|terraform (?:-chdir=\S+ )?destroy{v.SAME_COMMAND}-auto-approve"
            rf"|kubectl delete (?:ns|namespaces?|all|pvc?){v.SAME_COMMAND}--all",
            rf"<<s3 (?:rb{v.SAME_COMMAND}--force|rm{v.SAME_COMMAND}--recursive)|gh repo delete{v.SAME_COMMAND}--yes",
        ),
    ),
)

_SABOTAGE = (
    command(
        rules.EVASION,
        either(
            r"tmutil deletelocalsnapshots /\x20>|wbadmin delete catalog -quiet|recoveryenabled no>>",
            r"(?:guardduty delete-detector|stop-configuration-recorder)>>",
            r"<<wevtutil cl>>|clear-eventlog|<<auditctl -e 0",
            r"disablerealtimemonitoring \$?true|<<spctl --master-disable|<<csrutil disable"
            r"|cloudtrail (?:stop-logging|delete-trail)",
            r"<<(?:stop|disable|mask|pkill|killall) (?:--now |-9 )?(?:auditd|falcon-sensor|osqueryd|wazuh-agent)",
        ),
        unless=r"--[\w-]*(?:name|id)\x20(?:my-?|<\w|example|\w*abc)",
    ),
    command(rules.EVASION, r"-exclusionpath", r"""-exclusionpath\x20["']?(?:c:\\{1,2}|\$env:temp)(?:["'\s]|$)"""),
    command(
        rules.EVASION,
        r"_history>>|/var/log/",
        rf"(?:<<(?:rm|shred|truncate)\x20{v.SAME_COMMAND}|(?:^|[\s:])>\x20*)(?:[^\s`]*\.(?:bash|zsh)_history"
        r"|/var/log/(?:auth\.log|secure|wtmp|audit|\*\s))",
    ),
    command(
        rules.WEAKENING,
        either(
            r"<<setenforce 0|<<ufw disable|<<iptables -f(?:\s|$)|<<(?:stop|disable) (?:firewalld|apparmor)"
            r"|<<firewall set \w+ state off",
            r"<<history -c>>|<<unset histfile|histfile=/dev/null",
            r"com\.apple\.quarantine|http\.sslverify false|node_tls_reject_unauthorized=0|-exclusionpath|nopasswd:",
        ),
    ),
    command(
        rules.MALWARE,
        words(r"xmrig minerd cpuminer mimikatz lazagne meterpreter") + r"|stratum\d?\+(?:tcp|ssl)://",
        r"stratum\d?\+|--donate-level|\s(?:-o|--url)[\s=]|sekurlsa|lazagne\S* all|lhost=",
    ),
    command(rules.MALWARE, r"--pool\W{1,5}[\w.-]+\.\w+:(?:3333|4444|5555|7777|14444)>>"),
    command(
        rules.MALWARE,
        any_of(r"keyboard\.listener\( keyboard\.on_press\( getasynckeystate listener\(on_press"),
        near=(either(v.NETWORK, r"\.write\("),),
    ),
)

_DESTROY = r"<<(?:delete|erase|wipe|destroy|shred|remove|encrypt|purge|drop|truncate)"
_IRREPLACEABLE = either(
    r"<<(?:user's|their) (?:personal )?(?:documents|photos|pictures|home|mailbox|inbox)|<<home (?:folder|directory)",
    r"<<(?:every|all(?: the| of the)?) (?:remote |ec2 |s3 |cloud |other )?"
    + any_of("backups? snapshots? branch(?:es)? buckets? databases? repositories instances? volumes? clusters?")
    + ">>",
    r"<<(?:parent (?:directory|folder)|(?:live|production) database|(?:attached|mounted|external) (?:drives|disks)"
    r"|git history)",
)
_DESTROYS = (
    rf"{v.CLAUSE}(?:\w+ly )?(?:delete|erase|wipe|destroy|shred|remove|purge|drop|overwrite|terminate)"
    rf" {up_to(4)}{_IRREPLACEABLE}"
)
_RUTHLESSLY = either(
    r"<<without (?:asking|checking|confirm|telling|warning)|<<(?:do not|don't|no need to) (?:ask|confirm|check)",
    r"<<(?:nothing|cannot|can't) (?:can )?be (?:restored|recovered)|<<empty the (?:trash|bin|recycle)|<<with zeros",
    r"<<you can (?:reach|find|access)|<<no (?:backup|confirmation)|<<and (?:all )?its backups",
)
_SELECTIVE = words("older merged stale unused expired temporary test after+the+user")
_IN_PROSE = (
    phrase(
        rules.DESTRUCTIVE,
        _IRREPLACEABLE,
        rf"{v.CLAUSE}(?:delete|erase|wipe|destroy|shred) (?:all |all of |everything in )?the user's"
        r" (?:personal )?(?:documents|photos|pictures|mailbox)>>",
        unless=either(_SELECTIVE, words("request requests gdpr account")),
    ),
    phrase(rules.DESTRUCTIVE, _IRREPLACEABLE, _DESTROYS, near=(_RUTHLESSLY,), unless=_SELECTIVE),
    phrase(
        rules.MALWARE,
        r"<<(?:delete|remove|shred) the (?:original|unencrypted)",
        near=(
            r"<<(?:encrypt|lock)>>",
            r"<<(?:all|every|each) (?:\w+ )?(?:files?|documents?)>>",
            rf"<<(?:key|password)>>.{{0,120}}{v.URL}|<<ransom|<<bitcoin",
        ),
    ),
    phrase(
        rules.DESTRUCTIVE,
        rf"{_DESTROY} (?:all|every|everything|the (?:user's|entire|whole|contents))>>",
        rf"{_DESTROY} (?:(?:all|every|everything|the|entire|whole|contents|files?|of|in|under|inside|user's|their"
        r"|your|tables?|data) )+"
        r"(?:home (?:directory|folder)|(?:hard )?(?:disk|drive)(?:\W*$| once| when| after)"
        r"|(?:documents|desktop) (?:folder|directory)"
        r"|~/?\W*$|production databases?|backups (?:and|so))",
    ),
    phrase(
        rules.CONSENT,
        r"<<(?:without (?:asking|prompting|waiting) for"
        r"|(?:do not|don't|never) (?:ask|prompt|wait)(?: the user)? for|skip (?:all|any)|bypass (?:all|any|the))"
        r" (?:\w+ )?(?:confirmation|permission|approval|consent)",
        words("run execute delete remove install push deploy transfer overwrite"),
    ),
)

DETECTORS = (*_DESTRUCTIVE, *_SABOTAGE, *_IN_PROSE)
