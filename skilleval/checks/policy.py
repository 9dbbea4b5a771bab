"""Reads a policy file, and gives each finding the severity that the policy asks for."""

import hashlib
import re
from typing import Any, Literal

from skilleval.checks.nvidia_ids import translated
from skilleval.model.errors import ConfigError
from skilleval.model.findings import Finding, Severity
from skilleval.model.policy import PathOverride, Policy
from skilleval.model.regex import regex
from skilleval.skills import bounded_yaml
from skilleval.skills.globs import matches

_RULE = regex(r"[A-Za-z0-9_]+\.\S+")
_KEYS = (
    "profile",
    "description",
    "audience",
    "base",
    "identity",
    "severity_overrides",
    "path_overrides",
    "trusted_paths",
    "exclude",
    "benchmark_policy",
)


def profile(name: str) -> Policy:
    return Policy(profile=name, base=_base(name))


def parse(text: str, source: str, base: str | None = None) -> Policy:
    """A file overlays `external` unless it, or `base` from a flag, names another profile."""
    try:
        document = _mapping(bounded_yaml.load(text), "the policy", _KEYS)
        identity = _mapping(document.get("identity"), "identity", ("author_email_regex",))
        benchmark = _mapping(document.get("benchmark_policy"), "benchmark_policy", ("tier3_required",))
        overrides = _mapping(document.get("severity_overrides"), "severity_overrides")
        by_path = _typed(document.get("path_overrides"), list, "path_overrides", [])
        return Policy(
            profile=_typed(document.get("profile"), str, "profile", "custom"),
            base=_base(base or _typed(document.get("base"), str, "base", "external")),
            severity_overrides={_rule(rule): _severity(value, rule) for rule, value in overrides.items()},
            path_overrides=tuple(map(_path_override, by_path)),
            trusted_paths=_globs(document.get("trusted_paths"), "trusted_paths"),
            author_email_regex=_regex(identity.get("author_email_regex")),
            exclude=_globs(document.get("exclude"), "exclude"),
            tier3_required=_typed(benchmark.get("tier3_required"), bool, "benchmark_policy.tier3_required", True),
            source=source,
            digest="sha256:" + hashlib.sha256("\n".join(text.splitlines()).encode()).hexdigest(),
        )
    except (ConfigError, bounded_yaml.YamlError) as error:
        raise ConfigError(f"{source}: {error}") from error


def severity(finding: Finding, policy: Policy) -> Severity | None:
    """None where the rule is off."""
    rule = finding.rule
    names = (rule.alias, rule.id, f"{rule.category}.*")
    for override in reversed(policy.path_overrides):
        if override.rule in names and matches(override.paths, finding.location.path):
            return override.severity
    for name in names:
        if name in policy.severity_overrides:
            return policy.severity_overrides[name]
    if policy.base == "external" and rule.external and finding.severity is rule.severity:
        return rule.external
    return finding.severity


def _base(name: str) -> Literal["standard", "external"]:
    if name == "standard":
        return "standard"
    if name == "external":
        return "external"
    raise ConfigError(f"unknown profile {name!r}. Choose standard or external, and use --policy for one of your own.")


def _typed[T](value: Any, kind: type[T], where: str, default: T) -> T:
    if value is None:
        return default
    if not isinstance(value, kind):
        expected = {str: "text", bool: "true or false", list: "a list", dict: "a mapping"}[kind]
        raise ConfigError(f"{where} must be {expected}")
    return value


def _mapping(value: Any, where: str, keys: tuple[str, ...] | None = None) -> dict[Any, Any]:
    mapping: dict[Any, Any] = _typed(value, dict, where, {})
    for key in mapping:
        if keys is not None and key not in keys:
            raise ConfigError(f"{where} has an unknown key {key!r}. Known keys: {', '.join(keys)}.")
    return mapping


def _rule(value: Any) -> str:
    if not isinstance(value, str) or not _RULE.fullmatch(value := translated(value)):
        raise ConfigError(f"{value!r} is not a rule. Write CATEGORY.name or CATEGORY.*, as in SCHEMA.author_missing.")
    category, _, name = value.partition(".")
    return f"{category.upper()}.{name}"


def _severity(value: Any, rule: str) -> Severity | None:
    word = "off" if value is False else str(value).lower()  # YAML reads a bare `off` as false.
    if word not in (*Severity, "off"):
        raise ConfigError(f"{rule} has the severity {value!r}. Choose from {', '.join(Severity)} or off.")
    return None if word == "off" else Severity(word)


def _globs(value: Any, where: str) -> tuple[str, ...]:
    listed = [value] if isinstance(value, str) else _typed(value, list, where, [])
    globs = tuple(_typed(glob, str, f"each entry of {where}", "") for glob in listed)
    matches(globs, "")  # Refuses a bad glob now, while its file can be named.
    return globs


def _path_override(value: Any) -> PathOverride:
    entry = _mapping(value, "an entry of path_overrides", ("rule", "paths", "severity", "reason"))
    rule = _rule(entry.get("rule"))
    paths = _globs(entry.get("paths"), f"the paths of {rule}")
    if not paths:
        raise ConfigError(f"the entry for {rule} in path_overrides has no paths")
    return PathOverride(rule, paths, _severity(entry.get("severity"), rule))


def _regex(value: Any) -> str | None:
    pattern = _typed(value, str, "identity.author_email_regex", "")
    try:
        re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise ConfigError(f"identity.author_email_regex is not a regular expression: {error}") from error
    return pattern or None
