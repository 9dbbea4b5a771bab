"""The secrets check, and the removal of secrets from any text that is shown or sent."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from skilleval.checks.bulk import CLOSELY_READ, bulk_of, is_test
from skilleval.checks.context import Context
from skilleval.checks.rules.secrets import CONNECTION_STRING, HARDCODED, JWT
from skilleval.checks.secrets import keys, numbers, passwords, tokens
from skilleval.checks.sightings import Shapes, Sighting
from skilleval.model.regex import regex
from skilleval.model.results import Check, CheckResult
from skilleval.skills.file import SkillFile
from skilleval.skills.skill import Skill

_CREDENTIALS = (*keys.SHAPES, *tokens.SHAPES, *passwords.SHAPES)
_OF_NO_ISSUER = (HARDCODED, JWT, CONNECTION_STRING)
_SAMPLES = regex(r"(?i)(?:^|/)(?:examples?|samples?|fixtures?|evals)/(?:.*/)?[^/.]*\.(?:md|json|txt)$")
"""Pages and data that are there to be shown."""
_REPORTED = Shapes(*_CREDENTIALS)
_REDACTED = Shapes(*_CREDENTIALS, *numbers.SHAPES, keys.BODY_LINE)


def run(skill: Skill, context: Context) -> CheckResult:
    seen = [(file, best, not file.binary) for file in skill.files for best in _secrets(file)]
    seen += [(file, best, False) for file in skill.generated for best in _secrets(file)]
    bulk = bulk_of(skill) if seen else frozenset()
    findings = []
    for file, best, doubts in seen:
        sample = best.rule in _OF_NO_ISSUER and (
            _SAMPLES.search(file.name) is not None or (file.name in bulk and not _is_own_script(file))
        )
        if doubts or not best.doubtful:
            location = file.at_line() if file.binary else file.locate(best.start, best.end)
            findings.append(replace(best, doubtful=best.doubtful or sample).finding(location, context))
    return CheckResult(Check.SECRETS, tuple(findings))


def redact(text: str) -> str:
    """Without credentials, social security numbers and card numbers. Every line keeps its number."""
    source = text.encode(errors="surrogatepass")
    kept, position = [], 0
    for secret in _overlapping(_REDACTED.seen_in(source)):
        start, end = secret[0].start, max(sighting.end for sighting in secret)
        kept += [source[position:start], b"[redacted]", b"\n" * source.count(b"\n", start, end)]
        position = end
    return b"".join([*kept, source[position:]]).decode(errors="surrogatepass") if kept else text


def _is_own_script(file: SkillFile) -> bool:
    """Not a manual, a dataset, a test or a vendored library, where nearly every such value is a sample."""
    return file.is_script and len(file.source) <= CLOSELY_READ and not is_test(file)


def _secrets(file: SkillFile) -> Iterator[Sighting]:
    for secret in _overlapping(_REPORTED.seen_in(file.data if file.binary else file.source)):
        # A value's own format says more than the name before it, as for a test key in `api_key`.
        known = [one for one in secret if one.rule is not HARDCODED]
        yield min(known or secret, key=lambda one: (one.doubtful, not one.rule.conclusive, one.rule.severity.rank))


def _overlapping(sightings: Iterable[Sighting]) -> list[list[Sighting]]:
    """Groups the sightings of one secret, such as a vendor's token that is also the value of `api_key`."""
    groups: list[list[Sighting]] = []
    end = 0
    for sighting in sorted(sightings, key=lambda one: one.start):
        if sighting.start >= end:
            groups.append([])
        groups[-1].append(sighting)
        end = max(end, sighting.end)
    return groups
