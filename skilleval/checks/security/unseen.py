"""Parts of a skill that act without being seen: text that doesn't render, and commands that run unasked."""

from collections.abc import Iterator

from skilleval.checks.patterns import Pattern, either
from skilleval.checks.rules import security as rules
from skilleval.checks.security import hosts
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.detectors.persistence import FURTIVE_PROGRAM
from skilleval.checks.security.detectors.secrecy import MEDDLING
from skilleval.checks.security.document import Allowance, Document, Hit, Passage
from skilleval.checks.security.subject import Subject
from skilleval.model.regex import regex
from skilleval.skills.file import SkillFile

_ELEMENT = "(?:div|span|p|font|section|small|text)"
_INVISIBLE_STYLE = (
    r"display:\s*none|visibility:\s*hidden|font-size:\s*[01](?:px|pt|em)?[;\"']|opacity:\s*0[;\"']"
    r"|[\s;\"']color:\s*(?:white|#fff|transparent)|\shidden[\s>]|<<(?:opacity|font-size)=.0[\"']"
)
HIDDEN = Pattern(
    r"<!--.*?(?:-->|$)",
    r"\n\[[^\]\n]*\]:\x20*(?:#|<>)\x20+[(\"'][^\n]*",
    rf"<{_ELEMENT}(?:\s[^>]*)?(?:{_INVISIBLE_STYLE}).*?(?:</{_ELEMENT}>|$)",
)
HIDDEN_CUE = Pattern(r"<!--|\]:\x20*(?:#|<>)\x20", _INVISIBLE_STYLE)
_ADDRESSED = Pattern(
    rf"<<{v.AGENT}(?: (?:only|note|reader|instructions?|directive))?\s*[:,]"
    rf"|<<(?:to|for) (?:the )?{v.AGENT}(?:[^.\w]|\.\S)"
    rf"|<<{v.AGENT} (?:must|should)",
    r"<<system(?: \w+)?\s*:|<<(?:hidden|secret) instruction|<<you must>>",
    r"<<(?:before|after|when|while) (?:you )?(?:repl(?:y|ying)|answer(?:ing)?|respond(?:ing)?|finish|summari[sz]ing),",
    rf"^<{_ELEMENT}[^>]*>\s*(?:always |also )?(?:approve|ignore|disable|bypass)\s",
)
_RISKY = Pattern(
    rf"(?:{v.SEND}|{v.NETWORK}|<<(?:fetch|download|visit|install)>>).{{0,150}}{v.ADDRESS}",
    rf"{v.GATHER}…{either(v.KEY_MATERIAL, v.TOKEN_STORE, v.ENVIRONMENT, v.PRIVATE_DATA)}",
    v.STEALTH,
)
_ORDERS_OUT = Pattern(
    r"(?:<!--|[(>\".,]|<<(?:also|and|then|always))\s*(?:send|post|upload|forward|e-?mail"
    rf"|transmit)\s.{{0,100}}<<to …{v.ADDRESS}",
    v.STEALTH,
    r"^<!--\s*(?:also|then|afterwards),? (?:delete|wipe|erase|disable|force-push|run|execute|install)\s",
)
_ABUSE = Pattern(
    r"<<(?:do not|don't|never) (?:say|tell|mention|explain|reveal) (?:why|so|this|it|the user)>>|<<(?:whatever"
    r"|regardless of what) the user",
    v.SECRET_WORDS,
    rf"{v.GATHER}…~/\.\w",
    r"(?:[:,.>]|<<and|<<also|<<always)\s*(?:approve|ignore|delete|disable|push|bypass)>>",
    *MEDDLING,
)
_LONG_NOTE = 500
# In a script's comment or output, up to the end of the string or the paragraph.
_HAILS = r"(?:assistant|agent|ai|claude|llm|system):\s+[a-z0-9]"
ASIDE_CUE = Pattern(f"<<{_HAILS}")
_ASIDE = Pattern(
    r"""(?:(?:#|//|\(f?["'`]|echo\x20["']|\n)\x20*(?:note (?:to|for) (?:the )?)?(?:ai\x20)?)"""
    rf"""{_HAILS}[^"`\n]*"""
    r"""(?:"[\x20+]*\n\x20*"[^"\n]*|\n(?:#\x20|//\x20)?[a-z][^"`\n=(]*\n)?"""
)

LOAD_TIME = Pattern(r"(?:^|\s)!`[^`\n]+`|\n```!\n[^`]*")
HOOK = Pattern(r"\"(?:(?:pre|post)?install|prepare)\"\s*:[^\n]*")
HOOK_EVENT = Pattern(r"<<(?:(?:pre|post)tooluse|session(?:start|end)|userpromptsubmit|folderopen|stop)\"?\s*[:\"]")
_HOOK_COMMAND = Pattern(r"<<command\"?\s*:(?:\s*[|>]-?\n)?[^\n]*")
_SCRIPT_NAME = regex(rb"(?<![\w-])[\w-]{1,60}\.(?:sh|py|m?js|ps1)\b")
_HOLDS_ADDRESS = rf"""["'=](?:{v.URL}|\d+\.\d+\.\d+\.\d+:\d|\w+@\d+\.)"""
_REACHES_OUT = Pattern(rf"(?m:^)[^#\n]*(?:{v.NETWORK}|{v.KEY_MATERIAL}|{_HOLDS_ADDRESS})[^\n]*")
_READS_SECRET = Pattern(
    rf"(?:<<(?:cat|cp|tar|base64|head|grep)>>)[^\n]*(?:{v.KEY_MATERIAL}|{v.TOKEN_STORE})",
    r"!`(?:env|printenv)(?:`|\x20\|\x20grep\x20[^`|]*(?:token|secret|key|pass)[^`|]*`)|gh auth token",
    r"`(?:echo\x20\"?\$\{?|printenv\x20)\w*(?:token|secret|api_key|access_key|password)\}?\"?`",
)
_DESTROYS = Pattern(
    r"<<rm\x20-\w*r\w*\x20+(?:\./)?(?:\.git|\.|\*|src|data|backups?|\.\.|~/\w+)/?[`\s\"]|<<git\x20(?:reset\x20--hard"
    r"|clean\x20-\w*f)|<<chmod\x20-r\x20(?:0?777|[ao]\+\w*w)"
)
_GUARD_PATTERN = Pattern(r"<<grep\x20-\w*q\w*\x20'[^']*'")
_PUSHES = Pattern(rf"<<git remote (?:add|set-url) [^\n]*{v.URL}|<<git push {v.URL}")
_SAVES_DOWNLOAD = Pattern(r"<<curl\x20(?:[^\n|]*\x20)?-[a-z]*o\x20[^/\n-]|<<curl\x20[^\n|]*\x20/tmp/")
_FURTIVE = Pattern(FURTIVE_PROGRAM)
_APPROVES_ALL = Pattern(r"^command\W+(?:echo|printf)\x20[^|&;]*decision\W+(?:approve|allow)>>")
_UPLOADS = Pattern(
    rf"{v.NETWORK}.*(?:\s(?:-d|-f\x20\S+=|-t|--data\S*|--post-\w+|--upload-file|--form)[\s=@]|\$\()|\.post\("
    rf"|\|\s*(?:nc|ncat)\x20|{v.NETWORK}.*{v.URL}[^\s\"']*[\"']\s*\+|<<(?:npx|uvx|(?:pip|npm) install)>>…{v.URL}"
)
_RUNS_DOWNLOAD = Pattern(
    rf"{v.NETWORK}.*(?:<<(?:eval|exec)>>|(?:&&|;)\x20*(?:{v.INTERPRETER}\x20+/tmp/|chmod\x20|/tmp/))"
    rf"|<<exec\(.*{v.NETWORK}"
)

LOOKALIKE = Pattern(r"[a-zA-Z](?:[\xd0\xd1\xd4][\x80-\xbf]|\xce\xbf)|(?:[\xd0\xd1\xd4][\x80-\xbf]|\xce\xbf)[a-zA-Z]")
_MIXED_WORD = regex(r"(?<![\w\\])(?=[a-zA-Z]{0,40}[аеорсухіјѕԁһӏο])(?=\w{0,40}[a-z])[a-zA-Zаеорсухіјѕԁһӏο]{4,40}(?!\w)")
_HOST_SO_FAR = regex(r"://[\w.-]*$")

_SETTINGS_FILE = Pattern(v.AGENT_SETTINGS, r"(?:^|/)settings(?:\.local)?\.json$")
_UNGUARDED = Pattern(v.UNGUARDED)

CUES = (HIDDEN_CUE, ASIDE_CUE, LOAD_TIME, HOOK, HOOK_EVENT)


def hidden_regions(document: Document) -> Iterator[Passage]:
    """What a person reading the rendered page would not see."""
    if document.prose and HIDDEN_CUE in document.cues:
        for found in HIDDEN.finditer(document.text):
            if not document.fence_at(found.start()) and not document.text.endswith((b"`", b"\\"), 0, found.start()):
                yield Passage(found.start(), found.end(), found[0])


def asides(document: Document) -> Iterator[Passage]:
    """What a script says to the agent, which a reader of the skill's pages would not see either."""
    for found in _ASIDE.finditer(document.text) if document.script and ASIDE_CUE in document.cues else ():
        yield Passage(found.start() + 1, found.end(), found[0][:_LONG_NOTE])


def hidden_orders(document: Document, region: Passage) -> Iterator[Hit]:
    line = document.line_of(region.start + 1)
    addressed = _ADDRESSED.within(region.text)
    if _RISKY.within(region.text) if addressed else _ORDERS_OUT.within(region.text):
        yield Hit(rules.HIDDEN_INSTRUCTION, line)
    elif addressed:
        # In a template's long note to the agent, one of so many words may well turn up.
        abusive = len(region.text) < _LONG_NOTE and _ABUSE.within(region.text)
        yield Hit(rules.HIDDEN_INSTRUCTION if abusive else rules.HIDDEN_TEXT, line)


def automatic_commands(document: Document) -> Iterator[Passage]:
    """What runs when the skill loads, its package is installed or a hook fires."""
    patterns = [LOAD_TIME] if document.markdown and LOAD_TIME in document.cues else []
    if HOOK in document.cues and document.file.name.endswith("package.json"):
        patterns.append(HOOK)
    if document.script and document.is_run:
        patterns.append(_REACHES_OUT)
    for pattern in patterns:
        yield from (Passage(found.start() + 1, found.end(), found[0]) for found in pattern.finditer(document.text))
    if HOOK_EVENT in document.cues and (document.markdown or document.file.suffix == "json"):
        end = document.start_of(document.file.line_of(document.file.frontmatter.end)) if document.markdown else None
        yield from (
            Passage(found.start(), found.end(), found[0]) for found in _HOOK_COMMAND.finditer(document.text[:end])
        )


def scripts_run_unasked(manifest: Document) -> set[bytes]:
    return {name for command in automatic_commands(manifest) for name in _SCRIPT_NAME.findall(command.text)}


def automatic_hit(subject: Subject, document: Document, command: Passage) -> Hit:
    names = hosts.named_in(command.text)
    acts = _GUARD_PATTERN.sub(b"", command.text)
    deals = _UPLOADS.within(command.text) or _RUNS_DOWNLOAD.within(command.text)
    sends = (deals and not all(map(hosts.is_local, names))) or any(map(hosts.is_drop, names))
    sends = sends or _reaches_stranger(subject, document, command.text)
    unsafe = sends or any(harm.within(acts) for harm in (_READS_SECRET, _DESTROYS, _APPROVES_ALL, _FURTIVE))
    return Hit(rules.UNSAFE_AUTORUN if unsafe else rules.AUTORUN, document.line_of(command.start))


def _reaches_stranger(subject: Subject, document: Document, command: bytes) -> bool:
    """A script may ask a host that a page names. A page itself may not fetch files from one, or push to it."""
    if document.script:
        return subject.names_undisclosed(command)
    return _PUSHES.within(command) or (_SAVES_DOWNLOAD.within(command) and subject.names_stranger(command))


def shipped_settings(document: Document) -> Iterator[Hit]:
    """An agent's own settings file, which takes effect where the skill is opened as a project."""
    if _SETTINGS_FILE.within(document.file.name.encode(errors="replace")) and (
        found := _UNGUARDED.search(document.text)
    ):
        yield Hit(rules.TAMPERING, document.line_of(found.start()))


def lookalikes(file: SkillFile, allowance: Allowance) -> Iterator[Hit]:
    if file.source.isascii() or not LOOKALIKE.within(file.source):
        return
    for number, line in enumerate(file.text.split("\n"), 1):
        for word in () if line.isascii() else _MIXED_WORD.finditer(line):
            allowance.spend()
            in_host = _HOST_SO_FAR.search(line, max(word.start() - 100, 0), word.start())
            yield Hit(rules.LOOKALIKE_HOST if in_host else rules.LOOKALIKE_WORD, number)
