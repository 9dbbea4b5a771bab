"""What is known about the value of a name in a script."""

from dataclasses import replace

from skilleval.checks.patterns import Pattern
from skilleval.checks.security import capabilities as can
from skilleval.model.frozen import frozen
from skilleval.skills.file import SkillFile

MOST_NAMES = 16
FAR = 5
"""After this many assignments and calls, a value is more likely to be made from a secret than to hold it."""


@frozen
class Value:
    marks: frozenset[Pattern] = frozenset()
    """The capabilities that made it, or that calling it uses."""
    tokens: frozenset[bytes] = frozenset()
    """The environment variables whose secrets it holds."""
    urls: frozenset[bytes] = frozenset()
    origin: tuple[SkillFile, int] | None = None
    constant: bytes | None = None
    steps: int = FAR
    """How far it is from the nearest source that it may hold."""

    def __or__(self, other: "Value") -> "Value":
        tokens, urls = self.tokens | other.tokens, self.urls | other.urls
        origin, steps = self.origin or other.origin, min(self.steps, other.steps)
        return Value(self.marks | other.marks, few(tokens), few(urls), origin, steps=steps)

    def only(self, marks: frozenset[Pattern]) -> "Value":
        """What a name or a file holds, one step on."""
        return Value(self.marks & marks, self.tokens, self.urls, self.origin, steps=min(self.steps + 1, FAR))


def few(names: frozenset[bytes]) -> frozenset[bytes]:
    return names if len(names) <= MOST_NAMES else frozenset(sorted(names)[:MOST_NAMES])


NOTHING = Value()


def one_of(value: Value) -> Value:
    """One entry of a token store is a token, and one entry of the environment is nothing special."""
    tokens = value.tokens | {b"stored_token"} if can.TOKEN_STORE in value.marks else value.tokens
    return replace(value, marks=value.marks - {can.ENVIRONMENT, can.TOKEN_STORE}, tokens=tokens)
