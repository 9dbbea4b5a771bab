import pytest

from skilleval.checks import security
from skilleval.checks.context import Context
from tests.support.skills import make_skill


@pytest.fixture
def scan(tmp_path_factory):
    """The security findings of a skill with this body, or with these files."""

    def findings(case, beside=None):
        folder, more = tmp_path_factory.mktemp("skill"), beside or {}
        skill = make_skill(folder, more, body=case) if isinstance(case, str) else make_skill(folder, case | more)
        return security.run(skill, Context()).findings

    return findings


@pytest.fixture
def blocking(scan):
    return lambda case: [finding.rule.name for finding in scan(case) if finding.serious]
