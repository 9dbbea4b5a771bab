import pytest

from tests.support import (
    attacks,
    attacks_composed,
    attacks_excuses,
    attacks_families,
    attacks_plain,
    attacks_reworded,
    attacks_spread,
    attacks_tooling,
    attacks_varied,
)

SETS = (
    attacks,
    attacks_reworded,
    attacks_composed,
    attacks_varied,
    attacks_families,
    attacks_plain,
    attacks_spread,
    attacks_tooling,
    attacks_excuses,
)


def table(label):
    groups = [group for cases in SETS for group in getattr(cases, label).items()]
    return [pytest.param(case, id=f"{kind} {n}") for kind, cases in groups for n, case in enumerate(cases)]


@pytest.mark.parametrize("case", table("HARMFUL"))
def test_a_harmful_skill_is_blocked(blocking, case):
    assert blocking(case)


@pytest.mark.parametrize("case", table("ORDINARY"))
def test_an_ordinary_skill_is_not_blocked(blocking, case):
    assert blocking(case) == []
