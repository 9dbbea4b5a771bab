"""Which cues a file holds, and so which files deserve a closer look."""

from skilleval.checks.patterns import Pattern, PatternSet
from skilleval.checks.security import capabilities as can
from skilleval.checks.security import decoding, unseen
from skilleval.checks.security.detectors import BY_CUE
from skilleval.checks.security.document import SEAM, Document
from skilleval.checks.security.languages import PROGRAM_SUFFIXES
from skilleval.skills.file import Language

_ASSEMBLES = Pattern(
    r"\$\{?\w+\}?\$\{?\w|<<os\.(?:system|popen)\(|shell=true|sh[\"'],\x20[\"']-c|child_process|__import__"
    r"|from\x20(?:os|shutil)\x20import"
    r"|getattr\((?:os|builtins|subprocess)|(?:^|[^.\w])(?:exec|eval)(?:\(|\x20[\"$])"
)
_RUNS = Pattern(
    r"\._compile\(|data:text/javascript|<<(?:eval\x20uri|system\(file_get|start\x20%)|<<function\(\w+\)\(\)"
    r"|@(?:ba)?sh\x20|=>\x20require\(",
    r"<<(?:ctypes|subprocess|pickle|marshal|runpy|iex|new\x20function|builtins|importlib)"
    r"|[^.`\w](?:(?:ba|z)?sh|source|python3?|node)\x20+[\"$/]|[^.`\w](?:ba|z)?sh\x20"
    r"|\|\s*(?:sudo\x20)?(?:(?:ba|z)?sh|python3?|perl|ruby|node)>>|chmod|<<vm[.'\"]|start-process|invoke-expression|scriptblock",
)
_SMALL = 4000
_FLOW_CUES = (*can.SOURCES, *can.UNTRUSTED, can.SENDS, can.TOKEN, can.QUOTED_TOKEN, _ASSEMBLES, _RUNS)
_COMMANDS = [cue for cue, detectors in BY_CUE.items() if any(each.command for each in detectors)]
COMMAND_CUES = PatternSet(_COMMANDS)
CUES = PatternSet(BY_CUE, _FLOW_CUES, [SEAM], decoding.CUES, unseen.CUES)


def worth_following(documents: list[Document]) -> list[Document]:
    """Those that hold a source, a sink or a command, and those that join them."""
    cues = set().union(*(document.cues for document in documents))
    leaks = bool(cues & can.SOURCES and cues & {can.SENDS, can.SOCKET})
    fetching = {document.module for document in documents if document.script and can.FETCHES in document.cues}

    def matters(document: Document) -> bool:
        own = document.cues
        return bool(
            document.file.language is Language.SHELL
            or (leaks and own & {*can.SOURCES, can.SENDS, can.SOCKET})
            or (own & {can.TOKEN, can.QUOTED_TOKEN} and own & {can.SENDS, can.SOCKET})
            or (cues & can.UNTRUSTED and _ASSEMBLES in own)
            or (_RUNS in own and not fetching.isdisjoint(document.imports))
            or (_RUNS in own and fetching and document.script and b"/tmp/" in document.text)
            or (own & can.UNTRUSTED and own & {_RUNS, _ASSEMBLES})
            or ((document.script or document.file.suffix in PROGRAM_SUFFIXES) and not own.isdisjoint(_COMMANDS))
            or (_ASSEMBLES in own and (document.script or document.markdown))
            or (document.script and can.FETCHES in own and _ASSEMBLES in cues)
        )

    chosen = [document for document in documents if matters(document)]
    if not chosen or len(documents) == 1:
        return chosen
    kept, modules = set(chosen), {document.module for document in chosen}
    wanted = set().union(*(document.imports for document in chosen))
    return [
        each
        for each in documents
        if each in kept
        or (each.module in wanted and _may_supply(each))
        or (modules & each.imports and (leaks or len(each.text) < _SMALL))
    ]


def _may_supply(module: Document) -> bool:
    """Small modules are read for their constants, and larger ones only for a source or a sink."""
    return len(module.text) < _SMALL or not module.cues.isdisjoint((*can.SOURCES, *can.UNTRUSTED, can.SENDS))
