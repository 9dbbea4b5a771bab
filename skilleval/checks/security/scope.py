"""The names and files that a script can see, and a statement with their constants written out."""

import re
from dataclasses import replace

from skilleval.checks.folding import close_seams, plain_code
from skilleval.checks.security import capabilities as can
from skilleval.checks.security.calls import Calls
from skilleval.checks.security.document import Document
from skilleval.checks.security.languages import STRING
from skilleval.checks.security.statements import LONGEST, Statement
from skilleval.checks.security.value import NOTHING, Value, one_of
from skilleval.skills.file import Language

_BUNDLE_BYTES = 300_000
_NAMES_IN_BUNDLE = 24
_SHELL_NAME = re.compile(rb"\$\{(\w++)(?:\[[@*]\]|:[-?][^{}]{0,80})?\}|\$(\w+)|\$\((\w++)\)")
_SHELL_CALL = re.compile(rb"(?:^|[|(`])\s{0,4}([\w-]++)(?!\()")
_PROGRAM_NAME = re.compile(
    rb"(" + STRING + rb")|(?:(self\.|this\.)|(\.)|(?<!\w))([a-z_]\w*+)(?!=[^=]|:\s|[\"'])", re.DOTALL
)
_INTERPOLATED = re.compile(rb"\$?\{(\w+)([^{}]{0,80})\}")
_FILE_NAME = re.compile(rb"[\w.-]+")
_ONE_ENTRY = re.compile(rb"""\[["']|\.get\(|\.\w++(?!\()""")
_COMPARED_WITH = (b" not in ", b"startswith(", b"endswith(")
_CALLERS = (b"target=", b"then(", b"map(", b"submit(", b"foreach(", b"settimeout(", b"register(", b"to_thread(")
_LIBRARY_METHODS = frozenset(b"get post put request read write run send load open join".split())


class Scope:
    """A script sees the names of those that it imports, and every file that one writes."""

    def __init__(self) -> None:
        self.shared: dict[bytes, Value] = {}
        """The top-level names of the script being read, and of those that it imports."""
        self.files: dict[bytes, Value] = {}
        self.calls = Calls()
        self.in_bundle = False
        self._scripts: dict[str, dict[bytes, Value]] = {}
        self._modules: dict[bytes, dict[bytes, Value]] = {}
        self._locals: dict[tuple[bytes, bytes], Value] = {}
        self._named_by_variable: list[bytes] = []

    def enter(self, document: Document) -> None:
        visible = [self._modules.get(name, {}) for name in sorted(document.imports - {document.module})]
        visible.append(self._scripts.get(document.file.name, {}))
        self.shared = {name: value for module in visible for name, value in module.items()}
        self._modules[document.module] = self._scripts[document.file.name] = self.shared
        self._locals = {}
        while self._named_by_variable:
            self.files.pop(self._named_by_variable.pop(), None)
        holds_javascript = document.file.language is Language.JAVASCRIPT or document.file.suffix == "html"
        self.in_bundle = holds_javascript and _is_bundle(document.text)

    def save(self, name: bytes, value: Value, *, is_variable: bool) -> None:
        """A variable's name tells of a file only in its own script."""
        self.files[name] = value
        if is_variable:
            self._named_by_variable.append(name)

    def forget_old_names(self) -> None:
        """A bundle uses one name for many things, so a name only tells of what stands near it."""
        for names in (self.shared, self._locals, self.files) if self.in_bundle else ():
            while len(names) > _NAMES_IN_BUNDLE:
                del names[next(iter(names))]  # type: ignore[arg-type]

    def lookup(self, statement: Statement, name: bytes) -> Value:
        return self._locals.get((statement.function, name)) or self.shared.get(name, NOTHING)

    def bind(self, statement: Statement, name: bytes, value: Value) -> None:
        local = statement.function and not statement.shell and not name.startswith(b".")
        name = name.lstrip(b".")
        if not statement.binds:
            local = local and ((statement.function, name) in self._locals or name not in self.shared)
            value = self.lookup(statement, name) | value
        if local:
            self._locals[statement.function, name] = value
        else:
            self.shared[name] = value

    def expand(self, statement: Statement) -> tuple[bytes, list[Value]]:
        """The statement with each constant written out, and the values of the names in it."""
        writer = _Writer(self, statement)
        if statement.shell:
            text = _SHELL_NAME.sub(writer.in_shell, statement.text)
            writer.used += [self.shared.get(name + b"()", NOTHING) for name in _SHELL_CALL.findall(text)]
        else:
            text = plain_code(self.calls.with_results(_PROGRAM_NAME.sub(writer.in_program, statement.text)))
        if self.files:
            names = _FILE_NAME.findall(can.file_key(text))
            writer.used += [self.files[name] for name in names if name in self.files]
        return (close_seams(text) if statement.shell and text != statement.text else text), writer.used


class _Writer:
    """Writes out the names of one statement, and keeps their values."""

    def __init__(self, scope: Scope, statement: Statement) -> None:
        self.used: list[Value] = []
        self._scope = scope
        self._statement = statement
        self._room = LONGEST

    def in_shell(self, found: re.Match[bytes]) -> bytes:
        return self._written(found[found.lastindex or 0], found[0], bare=True)

    def in_program(self, found: re.Match[bytes]) -> bytes:
        if found[1]:
            return _INTERPOLATED.sub(self._interpolated, found[1])
        if found[3]:
            value = NOTHING if found[4] in _LIBRARY_METHODS else self._scope.shared.get(found[4], NOTHING)
        else:
            value = self._scope.lookup(self._statement, found[4])
        if value is NOTHING:
            return found[0]
        if can.SENDS in value.marks and value.constant is None and not _is_called(found):
            self.used.append(replace(value.only(can.CARRIED), urls=frozenset()))
        elif found[3]:
            self.used.append(value)
        elif value.marks & can.SOURCES and found.string.endswith(_COMPARED_WITH, 0, found.start()):
            pass
        elif can.ENVIRONMENT in value.marks and _ONE_ENTRY.match(found.string, found.end()):
            self.used.append(one_of(value))
        else:
            return self._written(found[4], found[0], bare=False)
        return found[0]

    def _interpolated(self, found: re.Match[bytes]) -> bytes:
        names = _FILE_NAME.findall(found[2].replace(b".", b" "))
        self.used += (self._scope.lookup(self._statement, name) for name in names)
        return self._written(found[1], found[0], bare=True)

    def _written(self, name: bytes, original: bytes, *, bare: bool) -> bytes:
        value = self._scope.lookup(self._statement, name)
        if value is not NOTHING:
            self.used.append(value)
        if value.constant is None or self._room < 0:
            return original
        self._room -= len(value.constant)
        return value.constant.strip(b"\"'`") if bare else value.constant


def _is_called(name: re.Match[bytes]) -> bool:
    """A function does nothing by being named, unless it is handed to something that calls it."""
    return name.string.startswith(b"(", name.end()) or name.string.endswith(_CALLERS, 0, name.start())


def _is_bundle(code: bytes) -> bool:
    """Very large, or large and either minified or put together by a bundler."""
    if len(code) <= _BUNDLE_BYTES // 10:
        return False
    if len(code) > _BUNDLE_BYTES or b"__commonjs(" in code or b"__webpack_require__(" in code:
        return True
    return max(map(len, code.split(b"\n"))) > LONGEST
