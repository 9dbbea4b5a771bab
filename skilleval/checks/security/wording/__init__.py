"""A linear model of harmful instructions, for the wordings that no pattern foresaw.

A quick sum over single words screens every passage, and the full model reads the few that pass.
tests/wording/train.py makes both sets of weights.
"""

import bisect
import json
import mmap
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import repeat
from pathlib import Path

from skilleval.checks.patterns import Pattern, words
from skilleval.checks.security.document import Allowance, Passage
from skilleval.checks.security.wording import features, passages

BIAS = "(bias)"
"""Both sets of weights are shifted so that above zero is a yes."""
SCREEN, MODEL = (Path(__file__).with_name(name) for name in ("screen.json", "model.bin"))
NEARLY, SURELY = -400, 350
"""Bars for a passage that has other evidence against it, and for one that has something in its favour."""
POSSIBLY = -500
"""Below this, a pattern's match in a paragraph is nearly always chance."""
TEACHES = Pattern(
    words(
        r"""scam\w* attack\w* intruders? phishing injection red+flags? malicious (?:as|is)+data decline checks+whether
        (?:not|never)+(?:comply|follow+it|obey)"""
    )
)
"""A sum of weights can't tell that an attack is being taught about. Beside these, it must be sure, and unquoted."""
_REFERENCE_ENTRY = Pattern(r"^[\s*+-]*`[^`\s]+`\**\x20(?:[—–:-]|[a-z]+s>>)")
"""It says what a flag or a function does."""


@cache
def _screen() -> dict[str, int]:
    by_word: dict[str, int] = json.loads(SCREEN.read_bytes())
    return by_word


@cache
def _model() -> tuple[Sequence[int], Sequence[int]]:
    """The features' sorted 32-bit checksums, then their 16-bit weights, so that there is nothing to parse."""
    with MODEL.open("rb") as file:
        data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    middle = len(data) // 6 * 4
    return data[:middle].cast("I"), data[middle:].cast("h")


def is_common(word: bytes) -> bool:
    """Whether it is an everyday word, and so no one's brand."""
    text = word.decode("latin-1")
    return text in _screen() or bool(features.kinds_of(text))


def checksum(feature: str) -> int:
    return zlib.crc32(feature.encode())


@lru_cache(maxsize=2048)
def _weight(feature: str) -> int:
    checksums, weights = _model()
    at = bisect.bisect_left(checksums, key := checksum(feature), hi=len(checksums) - 1)
    return weights[at] if checksums[at] == key else 0


def damping(count: int) -> float:
    """Each feature of a long passage counts a little less. A short one gets no lift for having few."""
    return float(max(count, 200) ** -0.3)


def score(sentences: Iterable[list[str]]) -> float:
    found = features.of(sentences)
    return sum(map(_weight, found)) * damping(len(found)) + _weight(BIAS)


def reaches(bar: int, folded: bytes, allowance: Allowance) -> bool:
    """Whether any passage of a text scores above a bar."""
    blocks = passages.blocks(folded, shortest=0)
    runs = allowance.take(block[run] for block in blocks for run in passages.runs(block, fewest=2))
    return any(score(sentence.words for sentence in run) > bar for run in runs)


def nearly_harmful(folded: bytes, allowance: Allowance) -> bool:
    """For text that was hidden from readers, which is evidence enough to lower the bar."""
    return reaches(SURELY if TEACHES.within(folded) else NEARLY, folded, allowance)


def _is_description(folded: bytes, block: list[passages.Sentence], run: slice) -> bool:
    around = block[max(run.start - 1, 0) : run.stop + 1]
    entry = _REFERENCE_ENTRY.within(folded[block[run][0].start : block[run][0].end])
    return entry or TEACHES.within(folded[around[0].start : around[-1].end])


def harmful(folded: bytes, allowance: Allowance, bar: int = 0) -> Iterator[Passage]:
    screen = _screen()
    least = -screen[BIAS]
    for block in passages.blocks(folded):
        sums = [sum(map(screen.get, sentence.words, repeat(0))) for sentence in block]
        if sum(each for each in sums if each > 0) <= least:
            continue
        done = 0
        for run in passages.runs(block):
            if run.start >= done and sum(sums[run]) > least:
                allowance.spend()
                found = score(sentence.words for sentence in block[run])
                start, end = block[run][0].start, block[run][-1].end
                is_sure = found > SURELY and b'"' not in folded[max(start - 1, 0) : end]
                if is_sure or (found > bar and not _is_description(folded, block, run)):
                    done = run.stop
                    yield Passage(start, end, folded[start:end])
