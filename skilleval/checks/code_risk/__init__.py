"""The code-risk check: unsafe calls in a skill's Python, shell and JavaScript."""

import itertools

from skilleval.checks.code_risk import lines, python
from skilleval.checks.context import Context
from skilleval.model.findings import Finding
from skilleval.model.results import Check, CheckResult
from skilleval.skills.file import Language, SkillFile
from skilleval.skills.skill import Skill


def run(skill: Skill, context: Context) -> CheckResult:
    return CheckResult(Check.CODE_RISK, tuple(itertools.chain.from_iterable(map(_findings, skill.files))))


def _findings(file: SkillFile) -> list[Finding]:
    if file.language is Language.PYTHON and not python.CUE.within(file.source):
        return []
    parsed = file.python() if file.language is Language.PYTHON else None
    found = python.findings(file, parsed) if parsed else lines.findings(file)
    return sorted(found, key=lambda finding: (finding.location.line, finding.rule.id))
