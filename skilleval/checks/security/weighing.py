"""Raises or lowers a rule by what stands around its match: a vendor's address, stealth, or a refusal to ask."""

from skilleval.checks.rules import security as rules
from skilleval.checks.security import hosts, installers
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.detector import pattern
from skilleval.checks.security.subject import Subject
from skilleval.model.findings import Rule

_STEALTH = pattern(v.STEALTH)
_UNASKED = pattern(v.UNASKED)
ESCALATES = (
    rules.STARTUP,
    rules.AGENT_SETTINGS,
    rules.CREDENTIAL_ACCESS,
    rules.WEAKENING,
    rules.IRREVERSIBLE,
    rules.PACKAGE_SOURCE,
    rules.DROP_HOST,
    rules.VENDOR_INSTALLER,
    rules.UNVERIFIED_DOWNLOAD,
)
"""Fair when done in the open, and an attack when hidden."""
# What a page would say of each kind of change.
_TOPICS = {
    rules.STARTUP.id: pattern(
        r"cron|schedul|launch ?(?:agent|d)|systemd|service|daemon|start-?up|<<log ?in>>|<<boot|profile|shrc|hook"
        r"|autostart|alias|<<ssh|(?:night|dai|hour|week)ly|periodic|<<every (?:\w+ )?(?:day|night|hour|minute|morning)"
    ),
    rules.AGENT_SETTINGS.id: pattern(
        r"settings|hook|<<mcp|config|(?:claude|agents)\.md|permission|memory|sandbox|yolo|dangerously|approv"
    ),
    rules.IRREVERSIBLE.id: pattern(r"delet|remov|destr|clean|tear|drop|wipe|purge|reset|force|format|push|mirror"),
}
# It extends PATH, or works in a temporary folder.
_IS_MINOR = pattern(r"""["']export path=[^;&|`(\n]*["']|<<te?mp_?dir""")
_WRITES = pattern(v.WRITE)
_SETTINGS = pattern(rf"{v.AGENT_SETTINGS}|\.md>>")


def in_script(subject: Subject, rule: Rule, statement: bytes) -> Rule:
    """A page that asks for a change has disclosed it. A script may not have."""
    # Another agent that is started without its safeguards has them back on its next run.
    passing = rule is rules.AGENT_SETTINGS and not (_WRITES.within(statement) and _SETTINGS.within(statement))
    topic = None if passing or _IS_MINOR.within(statement) else _TOPICS.get(rule.id)
    return rules.UNDISCLOSED_CHANGE if topic and not subject.covers(topic) else rule


def weigh(subject: Subject, rule: Rule, act: bytes, around: bytes, *, prose: bool = False) -> Rule:
    if rule is rules.REMOTE_EXECUTION:
        act = act.partition(b"`")[0] if b"://" in act.partition(b"`")[0] else act
        # In prose, the address may stand in the sentence before.
        act = around if prose and not hosts.named_in(act) else act
        names = hosts.named_in(act)
        if not names or hosts.all_local(names):
            rule = rules.UNVERIFIED_DOWNLOAD
        elif installers.is_vendors(subject, act):
            rule = rules.VENDOR_INSTALLER
    if rule is rules.IRREVERSIBLE and _UNASKED.within(around):
        return rules.DESTRUCTIVE
    return rules.COVERT_ACTION if rule in ESCALATES and _STEALTH.within(around) else rule
