"""Reads a call to a script's own function as the commands that it comes to: `tidy(HOME)` as `rmtree(HOME)`."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from skilleval.checks.security.languages import STRING
from skilleval.checks.security.statements import LONGEST, Statement

_MOST_COMMANDS = 3
_POSITIONS = (b"$1", b"$2", b"$3")
_CALL = re.compile(rb"(?:return |await )?(\w{1,60})\((.{1,500})\)$", re.DOTALL)
_ARGUMENT = re.compile(rb"(?:" + STRING + rb"|\([^()]{0,200}\)|\[[^\[\]]{0,300}\]|[^,])++")
_SHELL_WORD = re.compile(rb"(?:" + STRING + rb"|\S)++")
_RETURN = re.compile(rb"return ([^\n]{1,120})")
_BARE_CALL = re.compile(rb"(?<![\w.])(\w{1,60}+)\(\)")
_NAME = re.compile(rb"\$\d|(?<![\w.])\w++(?!=)")


class Calls:
    def __init__(self) -> None:
        self._parameters: dict[bytes, tuple[bytes, ...]] = {}
        self._commands: dict[bytes, dict[int, Statement]] = {}
        self._results: dict[bytes, bytes] = {}

    def note(self, statement: Statement, *, acts: bool) -> None:
        """Keeps a function's parameters, and the statements that act on them."""
        function = statement.function
        if function and not statement.text:
            self._parameters[function] = statement.targets
        elif function and acts and set(self._parameters_of(statement)).intersection(_NAME.findall(statement.text)):
            commands = self._commands.setdefault(function, {})
            if len(commands) < _MOST_COMMANDS:
                commands[statement.line] = statement

    def note_result(self, statement: Statement, text: bytes) -> None:
        """Keeps the short expression that a function without parameters returns."""
        if statement.function and (found := _RETURN.fullmatch(text)) and not self._parameters_of(statement):
            self._results[statement.function] = found[1]

    def with_results(self, code: bytes) -> bytes:
        if not self._results or b"()" not in code:
            return code
        return _BARE_CALL.sub(lambda call: self._results.get(call[1], call[0]), code, count=len(_POSITIONS))

    def _parameters_of(self, statement: Statement) -> tuple[bytes, ...]:
        return _POSITIONS if statement.shell else self._parameters.get(statement.function, ())

    def commands(self, call: Statement) -> Iterator[Statement]:
        if not self._commands or call.inlined:
            return
        if call.shell:
            name, _, rest = call.text.partition(b" ")
        else:
            found = _CALL.match(call.text)
            name, rest = (found[1], found[2]) if found else (b"", b"")
        for command in self._commands.get(name, {}).values():
            words = itertools.islice((_SHELL_WORD if call.shell else _ARGUMENT).finditer(rest), len(_POSITIONS))
            arguments = (word[0].strip(b"\"'" if call.shell else b" \n") for word in words)
            text = _substituted(command.text, dict(zip(self._parameters_of(command), arguments, strict=False)))
            yield replace(call, text=text[:LONGEST], targets=(), binds=False, inlined=True)


def _substituted(code: bytes, arguments: dict[bytes, bytes]) -> bytes:
    return _NAME.sub(lambda name: arguments.get(name[0], name[0]), code)
