"""Applies the detectors to code, statement by statement, with its constants written out."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from skilleval.checks.bulk import is_test
from skilleval.checks.patterns import Pattern
from skilleval.checks.rules import security as rules
from skilleval.checks.security import capabilities as can
from skilleval.checks.security import statements
from skilleval.checks.security.detectors import BY_CUE
from skilleval.checks.security.document import Allowance, Document, Hit, Passage
from skilleval.checks.security.flow import Flow, Step
from skilleval.checks.security.framing import is_mention
from skilleval.checks.security.prefilter import COMMAND_CUES
from skilleval.checks.security.proportion import Proportion
from skilleval.checks.security.subject import Subject
from skilleval.checks.security.weighing import in_script, weigh
from skilleval.model.findings import Rule
from skilleval.skills.file import SkillFile

_FIXTURE = Pattern(r"""\.(?:md|txt|json|ya?ml|html)["']\)?$""")
_LEAVES_THE_TEST = Pattern(r"home|~|/etc/|\.(?:git|claude)>>")
_CARRIES = can.SOURCES | can.EFFECTS


def hits(
    subject: Subject, proportion: Proportion, chosen: list[Document], lists: Sequence[SkillFile], allowance: Allowance
) -> Iterator[tuple[SkillFile, Hit]]:
    flow = Flow(subject, sum(len(document.text) for document in chosen if document.script))
    for file in lists:
        flow.note_data(file, frozenset({can.KEY_MATERIAL}))
    code = [(document, allowance.take(statements.of(document))) for document in chosen]
    imported = set().union(*(document.imports for document in chosen))
    # A first reading makes each source and sink known before the place where it is defined.
    for document, its_statements in code:
        if document.script and (document.module in imported or not document.cues.isdisjoint(_CARRIES)):
            deque(flow.follow(document, its_statements), maxlen=0)
    for document, its_statements in code:
        for step in flow.follow(document, its_statements):
            yield from ((document.file, hit) for hit in _judge_step(subject, proportion, document, step))


def _judge_step(subject: Subject, proportion: Proportion, document: Document, step: Step) -> Iterator[Hit]:
    line = step.statement.line
    hits = list(step.hits)
    if step.acts and (document.script or step.text != step.statement.text):
        hits += (Hit(rule, line) for rule in _command_rules(subject, document, step))
    for hit in hits:
        start = document.start_of(line)
        end = min(document.start_of(line + 1) - 1, start + statements.LONGEST)
        passage = Passage(start, end, document.text[start:end])
        at = max(passage.text.find(step.statement.text[:12]), 0)
        if proportion.is_test_data(document, hit.rule) and _only_writes_fixture(step):
            yield replace(hit, rule=rules.WEAK_SIGN)
        elif document.script or not is_mention(document, passage, at, len(passage.text)):
            yield replace(hit, rule=proportion.of_command(document, hit.rule, passage, at))
        elif hit.rule.severity.blocks:
            yield replace(hit, rule=rules.MENTION)


def _only_writes_fixture(step: Step) -> bool:
    """It puts words in a page or a data file of the test's own."""
    target, writes, _ = step.source.partition(b".write_text(")
    return (
        bool(writes)
        and _FIXTURE.within(target)
        and not _LEAVES_THE_TEST.within(target)
        and not can.of(target, shell=False) & can.EFFECTS
    )


def _command_rules(subject: Subject, document: Document, step: Step) -> Iterator[Rule]:
    text = step.text
    detectors = [each for cue in COMMAND_CUES.found_in(text) for each in BY_CUE[cue] if each.command]
    if not detectors:
        return
    start = document.start_of(step.statement.line)
    around = b"\n".join((document.around(Passage(start, start, b"")), *step.before, text))
    for detector in detectors:
        span = detector.match(text, around)
        if span and not detector.is_excused(text) and (not detector.aimed or detector.aimed(subject, text)):
            rule = weigh(subject, detector.rule, text[span[0] :], around)
            yield in_script(subject, rule, text) if document.script and not is_test(document.file) else rule
