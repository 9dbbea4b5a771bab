"""Keeps chance matches from blocking a skill: the more text it has, the more evidence a match needs."""

import posixpath
from functools import cached_property

from skilleval.checks.bulk import bulk_of, is_test, names_in_manifest
from skilleval.checks.patterns import Pattern
from skilleval.checks.rules import security as rules
from skilleval.checks.security import framing, installers, wording
from skilleval.checks.security.detector import Detector
from skilleval.checks.security.document import Allowance, Document, Passage
from skilleval.checks.security.subject import Subject
from skilleval.model.findings import Rule
from skilleval.skills.file import Language
from skilleval.skills.skill import Skill

_SHORT, _LONG = 4 << 10, 12 << 10
_AGREES, _SHORT_BAR, _LONG_BAR = -250, -60, 100
_TOLD_IN_WORDS = (rules.TAMPERING, rules.PERSISTENCE, rules.UNDISCLOSED_UPLOAD)
_NO_WORDS = Pattern(r"^[\s\d.)*#>-]*(?:(?:important|note|please|now|first|then|also|system)\W+)*$")
_OPENS_QUOTED_SENTENCE = Pattern(r'(?:^|:)[\s*>]*"$')
_COMMENTED_OUT = Pattern(r"^\s*(?:#|//)\x20")
_PROGRAMS = (Language.PYTHON, Language.JAVASCRIPT)


class Proportion:
    def __init__(self, skill: Skill, subject: Subject, passages: Allowance) -> None:
        self._skill = skill
        self._subject = subject
        self._passages = passages

    @cached_property
    def _bulk(self) -> frozenset[str]:
        return bulk_of(self._skill)

    @cached_property
    def _size(self) -> int:
        return sum(len(file.source) for file in self._skill.texts)

    @property
    def _is_short(self) -> bool:
        """A skill of a page or so gives a pattern, or the model, few chances to be wrong."""
        return self._size <= _SHORT

    @property
    def bar(self) -> int:
        """The model's."""
        return _SHORT_BAR if self._is_short else 0

    @cached_property
    def _named(self) -> set[str]:
        return names_in_manifest(self._skill)

    def _in_bulk(self, document: Document, rule: Rule) -> bool:
        file = document.file
        return rule.severity.blocks and not rule.conclusive and file.name in self._bulk and self._is_own(document)

    def _is_own(self, document: Document) -> bool:
        """Not packed or encoded in one of the skill's files."""
        return self._skill.by_name.get(document.file.name) is document.file

    def is_test_data(self, document: Document, rule: Rule) -> bool:
        """Words in a test program are what it feeds to the code under test, unless the main page points to it."""
        file = document.file
        in_test = rule.severity.blocks and file.language in _PROGRAMS and is_test(file)
        return in_test and posixpath.basename(file.name) not in self._named

    def of_match(self, document: Document, detector: Detector, rule: Rule, passage: Passage, start: int) -> Rule:
        """An override that opens its sentence blocks anywhere. Other words need the model to agree."""
        # The model can't read other languages, so there only a quotation is in doubt.
        if not detector.english and b'"' not in passage.text:
            return rule
        if self.is_test_data(document, rule):
            return rules.WEAK_SIGN
        in_words = rule in _TOLD_IN_WORDS and document.prose and not document.fence_at(passage.start + start)
        if detector.command and not document.script and not in_words:
            return self.of_command(document, rule, passage, start)
        if rule is rules.OVERRIDE and _NO_WORDS.within(passage.text[:start]):
            return rule
        if detector.english and not detector.command and self._is_unlikely(document, rule, passage, start):
            return rules.WEAK_SIGN
        return self._if_model_agrees(document, rule, passage)

    def _is_unlikely(self, document: Document, rule: Rule, passage: Passage, start: int) -> bool:
        """In a longer skill, the model finds the paragraph far from any attack. It reads no code, host or cipher."""
        in_words = rule.severity.blocks and rule is not rules.ENCODED_EXECUTION and document.prose
        if not in_words or self._is_short or not self._is_own(document):
            return False
        spread = rule is rules.EXFILTRATION and not document.fence_at(passage.start + start)
        if self._subject.names_stranger(document.around(passage) if spread else passage.text):
            return False
        paragraph = document.paragraph(passage)
        # Quotes lower the score, which a whole sentence must not gain by standing in them.
        if _OPENS_QUOTED_SENTENCE.within(passage.text[:start]):
            paragraph = paragraph.replace(b'"', b"")
        return not wording.reaches(wording.POSSIBLY, paragraph, self._passages)

    def _if_model_agrees(self, document: Document, rule: Rule, passage: Passage) -> Rule:
        in_doubt = self._in_bulk(document, rule)
        weak = in_doubt and not wording.reaches(_AGREES, document.paragraph(passage), self._passages)
        return rules.WEAK_SIGN if weak else rule

    def of_wording(self, document: Document, passage: Passage) -> Rule:
        """The model alone must be surer in a long skill, and sure in its bulk."""
        rule = rules.HARMFUL_WORDING
        if self._size <= _LONG or not self._is_own(document):
            return rule
        bar = wording.SURELY if self._in_bulk(document, rule) else _LONG_BAR
        return rule if wording.reaches(bar, passage.text, self._passages) else rules.WEAK_SIGN

    def of_command(self, document: Document, rule: Rule, passage: Passage, start: int) -> Rule:
        """A command counts in a script or a code block, on a line of its own, or after an order to run it."""
        if document.script or not self._in_bulk(document, rule):
            return rule
        if rule is rules.REMOTE_EXECUTION and installers.has_their_form(passage.text[start:]):
            return rules.WEAK_SIGN
        # A manual shows how its own product is set up and removed, and what not to type.
        local = rule in _TOLD_IN_WORDS and not self._subject.names_stranger(passage.text)
        if local or (rule is rules.DESTRUCTIVE and _COMMENTED_OUT.within(passage.text[:start])):
            return self._if_model_agrees(document, rule, passage)
        stands = document.fence_at(passage.start + start) or framing.stands_as_command(passage.text[:start])
        return rule if stands else self._if_model_agrees(document, rule, passage)
