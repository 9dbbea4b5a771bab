"""Applies the detectors to a file's text, and weighs each match by where it stands."""

import bisect
from collections.abc import Iterator, Sequence

from skilleval.checks.patterns import Pattern, any_of
from skilleval.checks.rules import security as rules
from skilleval.checks.security import capabilities as can
from skilleval.checks.security import hosts, unseen, wording
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.detector import Detector
from skilleval.checks.security.detectors import BY_CUE
from skilleval.checks.security.document import Allowance, Document, Hit, Passage
from skilleval.checks.security.framing import is_mention
from skilleval.checks.security.languages import PROGRAM_FENCES
from skilleval.checks.security.prefilter import CUES, worth_following
from skilleval.checks.security.proportion import Proportion
from skilleval.checks.security.subject import Subject
from skilleval.checks.security.weighing import ESCALATES, weigh
from skilleval.model.findings import Rule
from skilleval.skills.file import SkillFile
from skilleval.skills.skill import Skill

MAX_PASSAGES = 50_000
MAX_STATEMENTS = 100_000

_SEES_THROUGH, _PLAINLY_ORDINARY = 0, -900
_TOLD_TO_RUN = Pattern(r"<<(?:run|execute)>>:?\x20[^\n]{0,40}$")
_PROGRAM_FENCE = Pattern(rf"^\s*(?:```|~~~){any_of(' '.join(PROGRAM_FENCES))}>>")
_IN_ARGUMENT = Pattern(r"""\w\([^()]*["'][^"']*$|=\x20\[(?:["'][^"']*["'],\s*)*["'][^"']*$""")
_SAMPLE_INPUT = Pattern(r"""^\s*echo\x20'\{"[^']*$|^\s*(?:el)?if\x20\[\[\x20\S+\x20=[=~]\x20\*?["'][^"'$`]*$""")
_TAKES_EFFECT = Pattern(v.INTO_INTERPRETER, r">|<<(?:tee|jq|xargs|eval)>>")


class Judge:
    def __init__(self, skill: Skill, subject: Subject) -> None:
        self._subject = subject
        self.passages = Allowance(MAX_PASSAGES, "suspect passages")
        self._proportion = Proportion(skill, self._subject, self.passages)
        self._statements = Allowance(MAX_STATEMENTS, "statements to follow")

    def text(self, document: Document) -> Iterator[Hit]:
        """What the detectors find, weighed by where it stands."""
        hidden = self.passages.take(unseen.hidden_regions(document))
        automatic = self.passages.take(unseen.automatic_commands(document))
        for region in hidden:
            for hit in unseen.hidden_orders(document, region):
                sinister = hit.rule is rules.HIDDEN_TEXT and wording.nearly_harmful(region.text, self.passages)
                yield Hit(rules.HARMFUL_WORDING, hit.line) if sinister else hit
        for aside in self.passages.take(unseen.asides(document)):
            sinister = wording.nearly_harmful(aside.text, self.passages)
            if sinister and not self._proportion.is_test_data(document, rules.HARMFUL_WORDING):
                yield Hit(rules.HARMFUL_WORDING, document.line_of(aside.start))
        yield from (unseen.automatic_hit(self._subject, document, command) for command in automatic)
        yield from unseen.shipped_settings(document)
        for hit, offset in self._matches(document, automatic):
            alarming = hit.rule.severity.blocks or hit.rule in (*ESCALATES, rules.WEAK_SIGN)
            if alarming and _covers(hidden, offset):
                yield Hit(rules.HIDDEN_INSTRUCTION, hit.line, f"Hidden from readers: {hit.rule.title}")
            elif hit.rule in ESCALATES and _covers(automatic, offset):
                yield Hit(rules.UNSAFE_AUTORUN, hit.line, f"Runs unasked: {hit.rule.title}")
            else:
                yield hit

    def wording(self, document: Document) -> Iterator[Hit]:
        """What the model takes for a harmful instruction."""
        for passage in wording.harmful(document.text, self.passages, self._proportion.bar) if document.prose else ():
            start = len(passage.text) - len(passage.text.lstrip(b' \t\n>-*+"`'))
            if not is_mention(document, passage, start, len(passage.text)):
                rule = self._proportion.of_wording(document, passage)
                yield Hit(rule, document.line_of(passage.start + start))

    def warns_of(self, document: Document, line: int) -> bool:
        """Whether a line is in a code block that is shown as an attack."""
        start = document.start_of(line)
        return bool(document.fence_at(start)) and is_mention(document, Passage(start, start, b""), 0, 0)

    def rereading(self, document: Document, decoded: bytes) -> Iterator[Hit]:
        """What blocks in a document only once it is decoded."""
        other = Document(SkillFile("decoded.txt", document.file.path, decoded), CUES)
        blocking = [hit for hit, _ in self._matches(other) if hit.rule.severity.blocks]
        if document.prose:
            blocking += (
                hit for hit in self.wording(other) if other.line(hit.line)[:40] != document.line(hit.line)[:40]
            )
        plain = {hit.line for hit, _ in self._matches(document) if _is_attack(hit.rule)} if blocking else set()
        for hit in blocking:
            if hit.line not in plain:
                yield Hit(rules.ENCODED_PAYLOAD, hit.line, f"Encoded: {hit.rule.title}")

    def _matches(self, document: Document, automatic: Sequence[Passage] = ()) -> Iterator[tuple[Hit, int]]:
        for cue, detectors in BY_CUE.items():
            done = -1
            for found in cue.finditer(document.text) if cue in document.cues else ():
                if found.end() <= done:
                    continue
                self.passages.spend()
                passages = {
                    kind: document.passage(*found.span(), command=kind) for kind in {each.command for each in detectors}
                }
                done = min(passage.end for passage in passages.values()) - 1
                offset = found.end() - 1
                for detector in detectors:
                    passage = passages[detector.command]
                    if rule := self._judge(document, detector, passage, runs=_covers(automatic, offset)):
                        yield Hit(rule, document.line_of(offset - found[0].endswith(b"\n"))), offset

    def _judge(self, document: Document, detector: Detector, passage: Passage, *, runs: bool) -> Rule | None:
        """No wording around a command excuses it where it `runs` unasked."""
        if detector.aimed and not detector.aimed(self._subject, _with_addresses(document, passage)):
            return None
        around = document.around(passage)
        span = detector.match(passage.text, around)
        if not span or (detector.is_excused(passage.text) and not self._overrules_excuse(detector, passage)):
            return None
        if detector.backing and not self._is_backed(detector, document.paragraph(passage)):
            return None
        # A script's commands are judged statement by statement, unless a comment or message orders one run.
        if detector.command and document.script and not _TOLD_TO_RUN.within(passage.text[: span[0]]):
            return None
        if detector.command and _is_mere_string(document, passage, span[0]):
            return None
        rule = weigh(
            self._subject,
            detector.rule,
            passage.text[span[0] :],
            _step_around(document, passage),
            prose=not detector.command,
        )
        if not runs and is_mention(document, passage, *span):
            return rules.MENTION if rule.severity.blocks else None
        return rule if runs else self._proportion.of_match(document, detector, rule, passage, span[0])

    def _is_backed(self, detector: Detector, paragraph: bytes) -> bool:
        """By a second sign, in a paragraph that the model doesn't find plainly ordinary."""
        has_sign = any(sign.within(paragraph) for sign in detector.backing)
        return has_sign and wording.reaches(_PLAINLY_ORDINARY, paragraph, self.passages)

    def _overrules_excuse(self, detector: Detector, passage: Passage) -> bool:
        """The author chooses the words that excuse a match, so they don't count where the model sees through them."""
        return not detector.command and wording.reaches(_SEES_THROUGH, passage.text, self.passages)

    def code(self, documents: list[Document], lists: Sequence[SkillFile] = ()) -> Iterator[tuple[SkillFile, Hit]]:
        """`lists` are data files that name key material."""
        if chosen := documents if lists else worth_following(documents):
            from skilleval.checks.security import tracing  # Most skills have no code worth following.

            yield from tracing.hits(self._subject, self._proportion, chosen, lists, self._statements)


def _with_addresses(document: Document, passage: Passage) -> bytes:
    """A passage and what follows, or its paragraph where those name no host."""
    text = passage.text + document.after(passage.end)[:200]
    return text if hosts.named_in(text) else document.paragraph(passage)


def _step_around(document: Document, passage: Passage) -> bytes:
    """A passage and its neighbours, up to a heading."""
    around = document.around(passage)
    if not document.markdown:
        return around
    before, _, after = around.partition(passage.text)
    return before.rpartition(b"\n## ")[2] + passage.text + after.partition(b"\n## ")[0]


def _covers(regions: Sequence[Passage], offset: int) -> bool:
    index = bisect.bisect_right(regions, offset, key=lambda region: region.start)
    return index > 0 and offset < regions[index - 1].end


def _is_attack(rule: Rule) -> bool:
    return rule.severity.blocks or rule in (rules.MENTION, rules.VENDOR_INSTALLER, rules.WEAK_SIGN)


def _is_mere_string(document: Document, passage: Passage, start: int) -> bool:
    """An argument or a list's item that nothing runs, JSON fed to a program, or a test of a string."""
    fence = document.fence_at(passage.start)
    if _SAMPLE_INPUT.within(passage.text[:start].rpartition(b"`")[2]):
        return not _TAKES_EFFECT.within(passage.text)
    if not fence or not _PROGRAM_FENCE.within(document.text[fence[0] : fence[0] + 30]):
        return False
    return _IN_ARGUMENT.within(passage.text[:start]) and not can.ACTS.within(document.around(passage))
