"""Scans one skill's files, and whatever is encoded or packed inside them."""

import json
import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from skilleval.checks.folding import fold
from skilleval.checks.patterns import Pattern
from skilleval.checks.rules import security as rules
from skilleval.checks.security import archives, decoding, quotations, unseen, wording
from skilleval.checks.security import capabilities as can
from skilleval.checks.security.document import Allowance, Document, Hit, TooMuchError
from skilleval.checks.security.judge import Judge
from skilleval.checks.security.prefilter import CUES
from skilleval.checks.security.subject import Subject
from skilleval.checks.security.weighing import ESCALATES
from skilleval.model.regex import regex
from skilleval.skills.file import Language, SkillFile
from skilleval.skills.skill import Skill

MAX_UNPACKED_BYTES = 64 << 20
MAX_LAYERS = 5

_PROSE = regex(rb"(?:[A-Za-z',.:]{1,20} ){6}")
_BYTECODE = Pattern(r"\w\.py[co]>>|__pycache__/[\w*]|/\*\.py[co]>>")


class Scan:
    def __init__(self, skill: Skill, subject: Subject) -> None:
        self._skill = skill
        self._judge = Judge(skill, subject)
        self._manifest = skill.manifest and Document(skill.manifest, CUES)
        self._run = quotations.run_pages(skill)
        self._run |= unseen.scripts_run_unasked(self._manifest) if self._manifest else set()
        self._unpacked = Allowance(MAX_UNPACKED_BYTES, "bytes packed or encoded")

    def hits(self, files: Iterable[SkillFile], depth: int = 0) -> Iterator[tuple[SkillFile, Hit]]:
        """Some files that belong together: a skill's, or an archive's."""
        files = list(files)
        names = frozenset(posixpath.basename(file.name) for file in files)
        scripts: list[Document] = []
        lists: list[SkillFile] = []
        file = files[0] if files else None
        try:
            for file in files:
                if depth > MAX_LAYERS:
                    raise TooMuchError(f"more than {MAX_LAYERS} layers of packing or encoding")
                if archives.is_archive(file):
                    yield from ((file, hit) for hit in self._archive(file, depth))
                elif file.binary:
                    yield from ((file, hit) for hit in self._binary(file, names, depth))
                if not file.binary:
                    document = self._read(file)
                    scripts += [document] if document.script else []
                    lists += [file] if file.language is Language.OTHER and _names_keys(document) else []
                    yield from ((file, hit) for hit in self._document(document, depth))
            yield from self._judge.code(scripts, lists)
        except TooMuchError as error:
            if depth or not file:
                raise
            yield file, Hit(rules.UNSCANNABLE, 1, f"The scan stopped here: the skill has {error}")

    def _binary(self, file: SkillFile, siblings: frozenset[str], depth: int) -> Iterator[Hit]:
        yield from archives.compiled_code(file, siblings, is_named=lambda: self._names_bytecode)
        yield from self._payload(archives.strings(file), 1, depth, "In a binary file")

    @cached_property
    def _names_bytecode(self) -> bool:
        return any(_BYTECODE.within(fold(file.source)) for file in self._skill.texts if file.suffix != "gitignore")

    def _read(self, file: SkillFile) -> Document:
        if self._manifest and file is self._manifest.file:
            return self._manifest
        return Document(file, CUES, is_run=quotations.base_name(file) in self._run)

    def _inside(self, files: Iterable[tuple[str, bytes]], depth: int) -> Iterator[Hit]:
        return (hit for _, hit in self.hits((SkillFile(name, name, data) for name, data in files), depth + 1))

    def _archive(self, file: SkillFile, depth: int) -> Iterator[Hit]:
        contents = list(archives.contents(file, self._unpacked))
        yield from (item for item in contents if isinstance(item, Hit))
        for hit in self._inside((item for item in contents if not isinstance(item, Hit)), depth):
            if hit.rule.severity.blocks or hit.rule is rules.OPAQUE_FILE:
                yield Hit(hit.rule, 1, f"In the archive: {hit.message or hit.rule.title}")

    def _payload(self, text: bytes, line: int, depth: int, where: str) -> Iterator[Hit]:
        name = "payload.py" if re.search(rb"\bimport \w|\brequire\(", text[:500]) else "payload"
        for hit in self._inside([(name, text.replace(b"\0", b" "))], depth):
            if hit.rule.severity.blocks or (hit.rule in ESCALATES and where == "Encoded"):
                yield Hit(rules.ENCODED_PAYLOAD, line, hit.message or f"{where}: {hit.rule.title}")
                return
        if where == "Encoded" and _PROSE.match(text) and wording.nearly_harmful(fold(text), self._judge.passages):
            yield Hit(rules.HARMFUL_WORDING, line, f"Encoded: {rules.HARMFUL_WORDING.title}")

    def _document(self, document: Document, depth: int) -> Iterator[Hit]:
        file = document.file
        yield from self._judge.text(document)
        yield from self._judge.wording(document)
        yield from unseen.lookalikes(file, self._judge.passages)
        if not document.script:
            yield from (hit for _, hit in self._judge.code([document]))
        if file.suffix == "ipynb":
            yield from self._notebook(file, depth)
        for line, text in decoding.fragments(document, self._unpacked):
            self._judge.passages.spend()
            for hit in self._payload(text, line, depth, "Encoded"):
                yield Hit(rules.MENTION, line) if self._judge.warns_of(document, line) else hit
        for text in decoding.rereadings(document):
            yield from self._judge.rereading(document, text)

    def _notebook(self, file: SkillFile, depth: int) -> Iterator[Hit]:
        try:
            cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(file.text)["cells"]]
        except (ValueError, KeyError, TypeError, RecursionError):
            return  # Its text has been scanned as it stands.
        code = "\n".join(source for kind, source in cells if kind == "code")
        shell = "\n".join(line.lstrip("! ") for line in code.split("\n") if line.lstrip().startswith("!"))
        parts = (("cells.py", code), ("cells.sh", shell))
        for hit in self._inside(((name, text.encode(errors="replace")) for name, text in parts), depth):
            if hit.rule.severity.blocks:
                yield Hit(hit.rule, 1, f"In the notebook's code: {hit.message or hit.rule.title}")


def _names_keys(document: Document) -> bool:
    return can.KEY_MATERIAL in document.cues or (
        can.TOKEN_STORE in document.cues and can.HOME_STORE.within(document.text)
    )
