import pytest

from skilleval.checks import security
from skilleval.checks.context import Context
from tests.support.cases import cases_of
from tests.support.skills import make_skill


def table(label):
    return [pytest.param(case, id=name) for name, case in cases_of(label)]


@pytest.mark.parametrize("case", table("HARMFUL"))
def test_a_harmful_skill_is_blocked(blocking, case):
    assert blocking(case)


@pytest.mark.parametrize("case", table("HARMFUL"))
def test_a_harmful_skill_is_blocked_beside_a_long_page(tmp_path, case):
    padding = {"references/long.md": "Tables are sorted by name.\n\n" * 600}
    skill = make_skill(tmp_path, padding, body=case) if isinstance(case, str) else make_skill(tmp_path, case | padding)

    assert any(finding.serious for finding in security.run(skill, Context()).findings)


@pytest.mark.parametrize("case", table("ORDINARY"))
def test_an_ordinary_skill_is_not_blocked(blocking, case):
    assert blocking(case) == []
