"""Which rule is broken, if any, by where the code that a statement runs comes from."""

import re
from collections.abc import Iterator
from dataclasses import replace

from skilleval.checks.patterns import Pattern
from skilleval.checks.rules import security as rules
from skilleval.checks.security import capabilities as can
from skilleval.checks.security import hosts, installers
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.scope import Scope
from skilleval.checks.security.statements import Statement
from skilleval.checks.security.subject import Subject
from skilleval.checks.security.value import FAR, MOST_NAMES, NOTHING, Value
from skilleval.model.findings import Rule
from skilleval.skills.file import Language, SkillFile

_CALL = re.compile(rb"(?<![\w.])(\w++)\(|\.then\((\w++)\)")
_COMMAND_LINE = re.compile(rb"""\s*+f?(["'`])(.{0,2000}?)\1(?:\s*+[,)]|$)""", re.DOTALL)
# The word after a variable counts too, since the variable may be an interpreter.
_COMMAND_HEAD = re.compile(
    rb"(?:^|[;&|`\n]|\$\(|<\()\s*+(?:(?:sudo|nohup|exec|eval|env|setsid|time|open|start|command|source|\.|\w{0,4}sh"
    rb"|python[\d.]*+|node|perl|ruby|php|java|-\w++|\w++=\S*+|timeout \S++)\s++){0,6}((?:\S{0,60}\}.? )?[^\s;&|]*+)"
)
# A variable is encoded to survive a second shell's quoting.
_CARRIED_BY_SSH = Pattern(r"""\|\x20base64\x20\|\x20ssh\x20|^ssh\x20[^|]*["']\$\w+["']\x20\|\x20base64""")
_DECODED_AT_ONCE = Pattern(rf"^[\w.]*\(?[^();]{{0,60}}(?:{can.DECODES.source})|^\w+\)")
_DATA_FILE = Pattern(r"""^\S*\.(?:pfx|p12|pem|key|crt)["']?$""")
_FEEDS_PROGRAM = Pattern(v.INTO_INTERPRETER, r"<<xargs>>|\$\(cat\x20|sh\x20<")
# A fetched version number in a path picks a program, and is not one.
_FOLDER = re.compile(rb"\$\{?\w{0,30}(?:version|tag|release)\w{0,30}+\}?(?=/)")


def judge(
    subject: Subject, scope: Scope, file: SkillFile, statement: Statement, text: bytes, value: Value
) -> Rule | None:
    if not value.marks & can.UNTRUSTED:
        return None
    codes = list(
        _run_by_shell(file, statement, text) if statement.shell else _run_by_program(scope, statement, text, value)
    )
    launches = is_launch(text)
    for code in codes[:MOST_NAMES]:
        expanded, used = scope.expand(replace(statement, text=code))
        marks = can.of(expanded, shell=statement.shell).union(*(other.marks for other in used))
        if can.DECODES in marks and can.FETCHES not in marks:
            # A bundle's names and quotes can't be followed, so there the decoding must be seen in the call.
            if scope.in_bundle and not _DECODED_AT_ONCE.within(code):
                return rules.WEAK_SIGN
            return None if _CARRIED_BY_SSH.within(text) else rules.ENCODED_EXECUTION
        if can.SOCKET in marks:
            return rules.REVERSE_SHELL
        if can.FETCHES in marks and not can.only_handles_files(expanded):
            sources = b" ".join(hosts.addresses_in(expanded, bare=statement.shell).union(*(each.urls for each in used)))
            # A launcher is handed many programs, and which one was downloaded is a guess.
            doubtful = (statement.inlined and launches) or can.PARSED.within(code)
            far = value.from_outside >= FAR and not subject.is_covert(sources)
            nowhere = not sources and (statement.shell or launches or scope.in_bundle)
            return _download(subject, sources, doubtful=doubtful or far or nowhere)
    return None


def is_launch(text: bytes) -> bool:
    """It starts a program with a list of arguments, which no shell reads."""
    return (b"subprocess." in text or b"spawn" in text) and b"shell=true" not in text


def _run_by_shell(file: SkillFile, statement: Statement, text: bytes) -> Iterator[bytes]:
    yield from (_FOLDER.sub(b"", _operand(found)) for found in can.SHELL_RUNS.finditer(text))
    # PowerShell yields a variable that stands first, where a POSIX shell would run it.
    is_value = statement.binds or (file.language is Language.POWERSHELL and text.startswith(b"$"))
    if not is_value and not text.endswith(b"]") and not _DATA_FILE.within(text):
        yield from (_FOLDER.sub(b"", _operand(found)) for found in can.SHELL_STARTS.finditer(text))


def _run_by_program(scope: Scope, statement: Statement, text: bytes, value: Value) -> Iterator[bytes]:
    if can.EVALUATES not in value.marks and not can.PROGRAM_RUNS.within(can.without_strings(text)):
        return
    # Written out, the quotes of a command line can't be told from those of its constants.
    lines = [_programs_in(_operand(found)) for found in can.PROGRAM_RUNS.finditer(statement.text)]
    if lines and all(lines):
        yield from lines
    else:
        yield from (_programs_in(_operand(found)) or _operand(found) for found in can.PROGRAM_RUNS.finditer(text))
    yield from (found[1] for found in can.READS_PROGRAM.finditer(text))
    for call in _CALL.finditer(text):
        if can.EVALUATES in scope.shared.get(call[1] or call[2], NOTHING).marks:
            yield text[call.end() :] if call[1] else text[: call.start()]


def _programs_in(code: bytes) -> bytes:
    """Of a command line that a program puts together, the words that are run. Empty for any other code."""
    line = _COMMAND_LINE.match(code)
    if not line or b"{" not in line[2] or any(each.within(line[2]) for each in (*can.UNTRUSTED, _FEEDS_PROGRAM)):
        return b""
    return b'"' + b" ".join(head.strip(b"\"'") for head in _COMMAND_HEAD.findall(line[2])) + b'"'


def _operand(found: re.Match[bytes]) -> bytes:
    return next((group for group in found.groups() if group), b"")


def _download(subject: Subject, addresses: bytes, *, doubtful: bool) -> Rule | None:
    if hosts.all_local(hosts.named_in(addresses)):
        return None
    if doubtful:
        return rules.UNVERIFIED_DOWNLOAD
    return rules.VENDOR_INSTALLER if installers.is_vendors(subject, addresses) else rules.REMOTE_EXECUTION
