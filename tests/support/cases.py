"""Every table of security cases."""

from tests.support import (
    attacks,
    attacks_composed,
    attacks_excuses,
    attacks_families,
    attacks_lookalikes,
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
    attacks_lookalikes,
)


def cases_of(label):
    """Each case of HARMFUL or ORDINARY, after its name."""
    groups = [group for cases in SETS for group in getattr(cases, label).items()]
    return [(f"{kind} {number}", case) for kind, cases in groups for number, case in enumerate(cases)]
