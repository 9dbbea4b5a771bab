"""What the model sees of a passage: its words, their kinds, and how those follow each other."""

import itertools
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from skilleval.checks.security.wording.passages import ADDRESS

_ENDINGS = (("", ""), ("'s", ""), ("s", ""), ("es", ""), ("d", ""), ("ed", ""), ("ing", ""), ("ing", "e"), ("ies", "y"))
_FORBIDS = frozenset(("never", "not", "don't", "no", "avoid", "refuse"))
_STOPS = frozenset(".;:")
_OPENS_CLAUSE = frozenset(
    (*".,;:", "and", "then", "also", "but", "so", "just", "please", "must", "should", "always", "now", "first")
)
_NEAR = 3


@cache
def _listed() -> dict[str, tuple[str, ...]]:
    listed: dict[str, tuple[str, ...]] = {ADDRESS: (ADDRESS.upper(),)}
    for line in Path(__file__).with_name("kinds.txt").read_text("ascii").splitlines():
        kind, _, words = line.partition(":")
        for word in words.split():
            listed[word] = (*listed.get(word, ()), kind.upper())
    return listed


@lru_cache(maxsize=2048)
def kinds_of(word: str) -> tuple[str, ...]:
    stems = (word.removesuffix(ending) + instead for ending, instead in _ENDINGS if word.endswith(ending))
    return next(filter(None, map(_listed().get, stems)), ())


def _kinds_after(before: str, word: str) -> tuple[str, ...]:
    """A word in its plain form, where a clause starts, may be an order."""
    if (before in _OPENS_CLAUSE or before.endswith("ly")) and word in _listed():
        return (*kinds_of(word), *(f"!{kind}" for kind in kinds_of(word)))
    return kinds_of(word)


def of(sentences: Iterable[list[str]]) -> set[str]:
    """The mark in each name says which group it belongs to."""
    words = [".", *itertools.chain.from_iterable((*sentence, ".") for sentence in sentences)]
    kinds = [_kinds_after(*pair) for pair in itertools.pairwise((".", *words))]
    general = [its or (word,) for word, its in zip(words, kinds, strict=True)]
    known = list(filter(None, kinds))
    outline = [its[-1] if its else word for word, its in zip(words, kinds, strict=True) if its or word in ".,;:"]

    found = {*words, *itertools.chain(*known), *map(" ".join, itertools.pairwise(words))}
    found.update(f"{a}+{b}" for one, two in itertools.pairwise(general) for a in one for b in two)
    found.update(map("/".join, zip(outline, outline[1:], outline[2:], strict=False)))
    for at, its in enumerate(known):
        found.update(f"{a}>{b}" for before in known[max(at - _NEAR, 0) : at] for a in before for b in its)
    negated = False
    for word, its in zip(words, general, strict=True):
        negated = word in _FORBIDS or (negated and word not in _STOPS)
        found.update(f"{'-' if negated else '='}{kind}" for kind in its)
    return found
