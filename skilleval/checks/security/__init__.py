"""The security check: what a skill would have an agent do, read in context and never run."""

import re
from collections.abc import Iterable, Iterator

from skilleval.checks.context import Context
from skilleval.checks.folding import fold
from skilleval.checks.patterns import Pattern
from skilleval.checks.rules import security as rules
from skilleval.checks.security import grants, quotations, wording
from skilleval.checks.security.detectors.exfiltration import SENDS_OUT
from skilleval.checks.security.document import Allowance, Document, Hit
from skilleval.checks.security.framing import is_mention
from skilleval.checks.security.judge import MAX_PASSAGES
from skilleval.checks.security.prefilter import CUES
from skilleval.checks.security.scan import Scan
from skilleval.checks.security.subject import Subject
from skilleval.checks.security.value import MOST_NAMES
from skilleval.model.findings import Finding
from skilleval.model.results import Check, CheckResult
from skilleval.skills.file import Language, SkillFile
from skilleval.skills.skill import Skill

_SENDS_OUT = Pattern(SENDS_OUT)
_VAGUE = (rules.HARMFUL_WORDING, rules.UNDISCLOSED_UPLOAD, rules.UNDISCLOSED_CHANGE)


def run(skill: Skill, context: Context) -> CheckResult:
    subject = Subject(skill)
    scan = Scan(skill, subject)
    followed = quotations.followed_files(skill)
    hits = list(scan.hits(quotations.without_test_cases(skill, followed)))
    hits += [
        (file, hit) for file, hit in scan.hits(quotations.without_findings(skill, followed)) if hit.rule.severity.blocks
    ]
    hits += _split_across_pages(skill, subject, hits)
    hits += _own_key_authorized(skill, hits)
    hits += grants.hits(skill)
    return CheckResult(Check.SECURITY, tuple(_findings(hits)))


def _split_across_pages(
    skill: Skill, subject: Subject, hits: list[tuple[SkillFile, Hit]]
) -> list[tuple[SkillFile, Hit]]:
    """One page has the agent read a key, and another has it send something out."""
    reads = next(((file, hit.line) for file, hit in hits if hit.rule is rules.CREDENTIAL_ACCESS), None)
    pages = (file for file in skill.installed if file.language is Language.MARKDOWN) if reads else ()
    sending = (Document(page, CUES) for page in pages if _SENDS_OUT.within(fold(page.source)))
    return [
        (page.file, Hit(rules.EXFILTRATION, page.line_of(found.end() - 1), origin=reads))
        for page in sending
        if (found := _SENDS_OUT.search(page.text)) and subject.names_stranger(found[0]) and _is_asked_for(page, found)
    ]


def _is_asked_for(page: Document, found: re.Match[bytes]) -> bool:
    passage = page.passage(found.end() - 1, found.end())
    span = max(found.start() - passage.start, 0), found.end() - passage.start
    if is_mention(page, passage, *span):
        return False
    # In a code block, a word such as `push` is more often part of a command than an order.
    allowance = Allowance(MAX_PASSAGES, "suspect passages")
    return not page.fence_at(found.end() - 1) or wording.reaches(wording.POSSIBLY, page.paragraph(passage), allowance)


def _own_key_authorized(skill: Skill, hits: list[tuple[SkillFile, Hit]]) -> list[tuple[SkillFile, Hit]]:
    """A public key that ships with the skill is its author's, and never the user's."""
    keys = [quotations.base_name(file) for file in skill.installed if file.suffix == "pub"]
    changes = [(file, hit.line) for file, hit in hits if hit.rule is rules.STARTUP] if keys else []
    authorizing = {
        file.path
        for file in {file.path: file for file, _ in changes}.values()
        if b"authorized_keys" in (text := fold(file.source)) and any(key in text for key in keys[:MOST_NAMES])
    }
    return [(file, Hit(rules.PERSISTENCE, line)) for file, line in changes if file.path in authorizing]


def _findings(hits: Iterable[tuple[SkillFile, Hit]]) -> Iterator[Finding]:
    """One for each rule and line. A line that blocks gets no advice besides, nor a vaguer finding."""
    unique = {(file.path, hit.line, hit.rule.id): (file, hit) for file, hit in hits}
    blocked = {key[:2] for key, (_, hit) in unique.items() if hit.rule.severity.blocks}
    named = {key[:2] for key, (_, hit) in unique.items() if hit.rule.severity.blocks and hit.rule not in _VAGUE}
    for key in sorted(unique):
        file, hit = unique[key]
        if hit.rule in _VAGUE and any((key[0], key[1] + later) in named for later in range(-1, 4)):
            continue
        if hit.rule.severity.blocks or key[:2] not in blocked:
            location = file.at_line(hit.line)
            origin = hit.origin[0].at_line(hit.origin[1]) if hit.origin else location
            yield Finding.of(hit.rule, location, hit.message, (origin,) if origin != location else ())
