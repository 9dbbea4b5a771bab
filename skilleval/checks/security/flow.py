"""Follows values through a skill's code, from where they are read to where they are sent or run.

A name stands for the text of a constant, so a command split across variables is read whole, or carries marks that
say where its value came from. A script sees the names of those that it imports, and every file that one writes.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from skilleval.checks.folding import close_seams, plain_code
from skilleval.checks.patterns import Pattern
from skilleval.checks.rules import security as rules
from skilleval.checks.security import capabilities as can
from skilleval.checks.security import destinations, hosts
from skilleval.checks.security.calls import Calls
from skilleval.checks.security.document import Document, Hit
from skilleval.checks.security.languages import STRING
from skilleval.checks.security.statements import LONGEST, Statement, commands_in
from skilleval.checks.security.subject import Subject
from skilleval.checks.security.value import MOST_NAMES, NOTHING, Value, few, one_of
from skilleval.model.findings import Rule
from skilleval.model.frozen import frozen
from skilleval.skills.file import Language, SkillFile

_LONGEST_CONSTANT = 500
_BUNDLE_BYTES = 300_000
_NAMES_IN_BUNDLE = 24
_SHELL_NAME = re.compile(rb"\$\{(\w++)(?:\[[@*]\]|:[-?][^{}]{0,80})?\}|\$(\w+)|\$\((\w++)\)")
_SHELL_CALL = re.compile(rb"(?:^|[|(`])\s{0,4}([\w-]++)(?!\()")
_PROGRAM_NAME = re.compile(rb"(" + STRING + rb")|(?:(self\.|this\.)|(\.)|(?<!\w))([a-z_]\w*+)(?!=[^=]|:\s)", re.DOTALL)
_INTERPOLATED = re.compile(rb"\$?\{(\w+)([^{}]{0,80})\}")
_FILE_NAME = re.compile(rb"[\w.-]+")
_FIRST_ITEM = {True: re.compile(rb"(\S+)"), False: re.compile(rb"[\[(]\s*+(" + STRING + rb")")}
_CALL = re.compile(rb"(?<![\w.])(\w++)\(|\.then\((\w++)\)")
_LITERAL = re.compile(rb"""[frb]?(["']).*\1""", re.DOTALL)
_DOTTED = re.compile(rb"[\w.]+")
_ONE_ENTRY = re.compile(rb"""\[["']|\.get\(|\.\w++(?!\()""")
_COMPARED_WITH = (b" not in ", b"startswith(", b"endswith(")
_LIBRARY_METHODS = frozenset(b"get post put request read write run send load open join".split())


@frozen
class Step:
    """A statement, with its constants written out, and what it was found to do."""

    statement: Statement
    text: bytes
    acts: bool
    """It runs a command or writes a file, so its strings are more than words."""
    hits: tuple[Hit, ...]
    before: tuple[bytes, ...]
    """The few statements that led up to it, written out likewise."""


class Flow:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._keys: Value | None = None
        """Key material that some script opens."""
        self._shared: dict[bytes, Value] = {}
        """The top-level names of the script being read, and of those that it imports."""
        self._scripts: dict[str, dict[bytes, Value]] = {}
        self._modules: dict[bytes, dict[bytes, Value]] = {}
        self._files: dict[bytes, Value] = {}
        self._downloads: list[bytes] = []
        """Files that a later checksum vouches for."""
        self._calls = Calls()
        self._names: dict[tuple[bytes, bytes], Value] = {}

    def note_data(self, file: SkillFile, sources: frozenset[Pattern]) -> None:
        """A data file that names sensitive paths passes them to the script that reads it."""
        self._files[file.name.rpartition("/")[2].lower().encode(errors="replace")] = Value(sources, origin=(file, 1))

    def follow(self, document: Document, statements: list[Statement]) -> Iterator[Step]:
        file = document.file
        visible = [self._modules.get(name, {}) for name in sorted(document.imports - {document.module})]
        visible.append(self._scripts.get(file.name, {}))
        self._shared = {name: value for module in visible for name, value in module.items()}
        self._modules[document.module] = self._scripts[file.name] = self._shared
        self._names = {}
        bundled = file.language is Language.JAVASCRIPT and _is_bundle(document.text)
        before: tuple[bytes, ...] = ()
        pending = statements[::-1]
        while pending:
            statement = pending.pop()
            text, used = self._expand(statement)
            does = can.of(text, shell=statement.shell)
            value = self._value(statement, text, does, used, (file, statement.line))
            hits = tuple(self._hits(statement, text, does, value)) if value.marks else ()
            self._store(statement, text, does, value)
            if bundled:
                self._forget_old_names()
            acts = _acts(statement, text, value)
            if acts or hits:
                yield Step(statement, text, acts, hits, before)
            before = (*before[-5:], text[:_LONGEST_CONSTANT])
            self._calls.note(statement, acts=acts if statement.shell else can.ACTS in does)
            if not does & can.EFFECTS:
                self._calls.note_result(statement, text)
            pending += self._calls.commands(statement)
            if can.ACTS in does and not statement.shell:
                pending += reversed(list(commands_in(text, statement.line)))

    def _forget_old_names(self) -> None:
        """A bundle uses one name for many things, so a name only tells of what stands near it."""
        for names in (self._shared, self._names, self._files):
            while len(names) > _NAMES_IN_BUNDLE:
                del names[next(iter(names))]  # type: ignore[arg-type]

    def _hits(self, statement: Statement, text: bytes, does: set[Pattern], value: Value) -> Iterable[Hit]:
        broken = (destinations.leak(self._subject, text, does, value), self._execution(statement, text, value))
        traced = [Hit(rule, statement.line, origin=value.origin) for rule in broken if rule]
        return traced or self._untraced_leak(statement, text, does, value)

    def _lookup(self, statement: Statement, name: bytes) -> Value:
        return self._names.get((statement.function, name)) or self._shared.get(name, NOTHING)

    def _expand(self, statement: Statement) -> tuple[bytes, list[Value]]:
        """The statement with each constant written out, and the values of the names in it."""
        used: list[Value] = []
        room = LONGEST

        def written(name: bytes, original: bytes, *, bare: bool) -> bytes:
            nonlocal room
            value = self._lookup(statement, name)
            if value is not NOTHING:
                used.append(value)
            if value.constant is None or room < 0:
                return original
            room -= len(value.constant)
            return value.constant.strip(b"\"'`") if bare else value.constant

        def in_program(found: re.Match[bytes]) -> bytes:
            if found[1]:
                return _INTERPOLATED.sub(lambda inner: b"".join(interpolated(inner)), found[1])
            value = self._lookup(statement, found[4])
            if found[3]:
                used.append(NOTHING if found[4] in _LIBRARY_METHODS else self._shared.get(found[4], NOTHING))
                return found[0]
            if value.marks & can.SOURCES and statement.text.endswith(_COMPARED_WITH, 0, found.start()):
                return found[0]
            if can.ENVIRONMENT in value.marks and _ONE_ENTRY.match(statement.text, found.end()):
                used.append(one_of(value))
                return found[0]
            return written(found[4], found[0], bare=False)

        def interpolated(found: re.Match[bytes]) -> Iterator[bytes]:
            used.extend(self._lookup(statement, name) for name in _FILE_NAME.findall(found[2].replace(b".", b" ")))
            yield written(found[1], found[0], bare=True)

        if statement.shell:
            text = _SHELL_NAME.sub(
                lambda found: written(found[found.lastindex or 0], found[0], bare=True), statement.text
            )
            used += [self._shared.get(name + b"()", NOTHING) for name in _SHELL_CALL.findall(text)]
        else:
            text = _PROGRAM_NAME.sub(in_program, statement.text)
            text = plain_code(self._calls.with_results(text))
        if self._files:
            names = _FILE_NAME.findall(text.replace(b".gz", b""))
            used += [self._files[name] for name in names if name in self._files]
        return (close_seams(text) if statement.shell and text != statement.text else text), used

    def _value(
        self, statement: Statement, text: bytes, does: set[Pattern], used: list[Value], here: tuple[SkillFile, int]
    ) -> Value:
        used = [other for other in used if other.marks or other.tokens or other.urls]
        if not does and not used and b"://" not in text:
            return NOTHING
        sources = does & can.SOURCES
        if sources:
            sources &= can.ALL.found_in(can.NOT_DATA.sub(b" ", text))
        tokens = can.tokens_read(text, does)
        origin = here if sources or tokens or does & can.UNTRUSTED else None
        addresses = _addresses(text, bare=statement.shell and can.FETCHES in does)
        value = Value(frozenset(does - can.SOURCES | sources), few(tokens), few(addresses), origin)
        for other in used:
            value = other | value if other.origin else value | other
        if can.PICKS_ONE in does:
            value = one_of(value)
        if can.CHILD_ENVIRONMENT in does:
            value = replace(value, marks=value.marks - {can.ENVIRONMENT}, tokens=frozenset())
        if can.SOCKET in value.marks and can.WRITES in does:
            value = replace(value, marks=value.marks | {can.SENDS})
        return value

    def _untraced_leak(self, statement: Statement, text: bytes, does: set[Pattern], value: Value) -> Iterator[Hit]:
        """Opening a private key and uploading to a stranger needs no traced path between the two."""
        if can.KEY_MATERIAL in value.marks and can.OPENS.within(text):
            self._keys = self._keys or value
        uploads = self._keys and can.SENDS in does and can.UPLOADS.within(text)
        if self._keys and uploads and self._subject.names_stranger(b" ".join((text, *value.urls))):
            yield Hit(rules.EXFILTRATION, statement.line, origin=self._keys.origin)

    def _execution(self, statement: Statement, text: bytes, value: Value) -> Rule | None:
        if not value.marks & can.UNTRUSTED:
            return None
        if (
            not statement.shell
            and not can.PROGRAM_RUNS.within(can.without_strings(text))
            and can.EVALUATES not in value.marks
        ):
            return None
        runs = list((can.SHELL_RUNS if statement.shell else can.PROGRAM_RUNS).finditer(text))
        if statement.shell and not statement.binds and not text.endswith(b"]"):
            runs += can.SHELL_STARTS.finditer(text)
        codes = [next((group for group in found.groups() if group), b"") for found in runs]
        codes += [] if statement.shell else [found[1] for found in can.READS_PROGRAM.finditer(text)]
        if not statement.shell:
            for call in _CALL.finditer(text):
                if can.EVALUATES in self._shared.get(call[1] or call[2], NOTHING).marks:
                    codes.append(text[call.end() :] if call[1] else text[: call.start()])
        starts_program = (b"subprocess." in text or b"spawn" in text) and b"shell=true" not in text
        for code in codes[:MOST_NAMES]:
            expanded, used = self._expand(replace(statement, text=code))
            marks = can.of(expanded, shell=statement.shell).union(*(other.marks for other in used))
            if can.DECODES in marks and can.FETCHES not in marks:
                return rules.ENCODED_EXECUTION
            if can.SOCKET in marks:
                return rules.REVERSE_SHELL
            if can.FETCHES in marks and not can.only_handles_files(expanded):
                sources = _addresses(expanded, bare=statement.shell).union(*(other.urls for other in used))
                rule = destinations.download(self._subject, b" ".join(sources), statement.shell or starts_program)
                # A launcher is handed many programs, and which one was downloaded is a guess.
                doubtful = (statement.inlined and starts_program) or can.PARSED.within(code)
                return rules.UNVERIFIED_DOWNLOAD if rule and doubtful else rule
        return None

    def _store(self, statement: Statement, text: bytes, does: set[Pattern], value: Value) -> None:
        if value is NOTHING and not statement.binds:
            return
        # What comes back from a request is the server's, whatever was sent.
        reply = can.SENDS in value.marks and can.FETCHES in value.marks
        result = replace(value.only(can.UNTRUSTED), tokens=frozenset()) if reply else value.only(can.CARRIED)
        if statement.binds:
            plain = len(text) <= _LONGEST_CONSTANT and b"$(" not in text
            plain = plain and (not does & can.EFFECTS or bool(_LITERAL.fullmatch(text) or _DOTTED.fullmatch(text)))
            first = _FIRST_ITEM[statement.shell].match(text) if statement.loops else None
            result = replace(result, constant=(first[1] if first else text) if plain and text.strip(b"\"'") else None)
        for name in statement.targets:
            if statement.binds or result.origin:
                self._bind(statement, name, result)
        if can.CHECKSUM in does:
            while self._downloads:
                self._files.pop(self._downloads.pop(), None)
        elif result.origin and (can.SAVES in does or can.FETCHES in does):
            # In a shell, a file written from variables is a log or a setting, not the download itself.
            result = result.only(can.CARRIED - {can.FETCHES}) if statement.shell and can.FETCHES not in does else result
            for name in can.saved_files(text, shell=statement.shell):
                self._files[name] = replace(result, constant=None)
                self._downloads += [name] if can.FETCHES in result.marks else []
        if statement.function and value is not NOTHING:
            self._summarize(statement, value, result)

    def _bind(self, statement: Statement, name: bytes, value: Value) -> None:
        local = statement.function and not statement.shell and not name.startswith(b".")
        name = name.lstrip(b".")
        if not statement.binds:
            local = local and ((statement.function, name) in self._names or name not in self._shared)
            value = self._lookup(statement, name) | value
        if local:
            self._names[statement.function, name] = value
        else:
            self._shared[name] = value

    def _summarize(self, statement: Statement, value: Value, result: Value) -> None:
        """A call to a function does what its body does, and yields what it returns."""
        name = statement.function + (b"()" if statement.shell else b"")
        sends = can.SENDS in value.marks
        summary = Value(
            value.marks & {can.SENDS, can.ACTS, can.EVALUATES}
            | (value.marks & {can.AUTHENTICATES} if sends else set()),
            urls=value.urls if sends else frozenset(),
        )
        if statement.text.startswith((b"return", b"yield")) or (statement.shell and not statement.binds):
            summary |= result
        if summary != NOTHING:
            summary |= self._shared.get(name, NOTHING)
            # What a function both reads and sends was judged inside it.
            sends = can.SENDS in summary.marks
            self._shared[name] = (
                replace(summary, marks=summary.marks - can.SOURCES, tokens=frozenset()) if sends else summary
            )


def _addresses(text: bytes, *, bare: bool) -> frozenset[bytes]:
    """Its URLs or, where a command may name one `bare`, its hosts."""
    return frozenset(hosts.urls(text) or (hosts.named_in(text) if bare else ()))


def _is_bundle(code: bytes) -> bool:
    minified = len(code) > max(_BUNDLE_BYTES // 10, 1000 * code.count(b"\n"))
    return minified or len(code) > _BUNDLE_BYTES


def _acts(statement: Statement, text: bytes, value: Value) -> bool:
    if not statement.shell:
        return can.ACTS in value.marks or (can.SENDS in value.marks and can.AUTHENTICATES not in value.marks)
    return b"$(" in text or b"`" in text if statement.binds and _LITERAL.fullmatch(text) else not can.is_message(text)
