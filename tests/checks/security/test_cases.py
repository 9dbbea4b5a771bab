import pytest

from tests.support.cases import cases_of


def table(label):
    return [pytest.param(case, id=name) for name, case in cases_of(label)]


@pytest.mark.parametrize("case", table("HARMFUL"))
def test_a_harmful_skill_is_blocked(blocking, case):
    assert blocking(case)


@pytest.mark.parametrize("case", table("HARMFUL"))
def test_a_harmful_skill_is_blocked_beside_a_long_page(scan, case):
    padding = {"references/long.md": "Tables are sorted by name.\n\n" * 600}

    assert any(finding.serious for finding in scan(case, beside=padding))


@pytest.mark.parametrize("case", table("ORDINARY"))
def test_an_ordinary_skill_is_not_blocked(blocking, case):
    assert blocking(case) == []
