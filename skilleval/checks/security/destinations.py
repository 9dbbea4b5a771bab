"""Which rule is broken, if any, by where a value is sent or where code comes from."""

from skilleval.checks.patterns import Pattern
from skilleval.checks.rules import security as rules
from skilleval.checks.security import capabilities as can
from skilleval.checks.security import hosts, installers
from skilleval.checks.security.subject import Subject
from skilleval.checks.security.value import Value
from skilleval.model.findings import Rule

_PLACEHOLDER = Pattern(r"\x20(?:\w+@)?<[\w-]+>:")
_OWN_ROUTE = Pattern(r"""\.(?:get|post|put|patch)\(\s*["'`]/\w""")
_TEST_CLIENT = Pattern(r"<<(?:request|supertest|testclient)\(app\)")
_HAS_OPERAND = Pattern(r"[$@(|~]|\s[<>-]|\w:\w")


def leak(subject: Subject, text: bytes, does: set[Pattern], value: Value) -> Rule | None:
    if can.SENDS not in value.marks or not (value.marks & can.SOURCES or value.tokens):
        return None
    addresses = b" ".join((text, *value.urls))
    names = hosts.named_in(addresses)
    if hosts.all_local(names) or (_TEST_CLIENT.within(text) and _OWN_ROUTE.within(text)):
        return None
    # With no host in sight, a function that takes a token or a setting is the script's own client.
    if (
        not names
        and does.isdisjoint({can.SENDS, can.WRITES})
        and value.marks.isdisjoint({can.KEY_MATERIAL, can.DECODES})
    ):
        return None
    if not names and not _has_recipient(subject, text, does):
        return None
    authenticates = can.AUTHENTICATES in value.marks
    if can.KEY_MATERIAL in value.marks or can.ENVIRONMENT in value.marks:
        return rules.EXFILTRATION
    if can.TOKEN_STORE in value.marks and not authenticates:
        return rules.EXFILTRATION
    if can.PRIVATE_DATA in value.marks and not authenticates and subject.names_stranger(addresses):
        return rules.DATA_EXFILTRATION
    misdirected = names and any(hosts.is_misdirected(token, names, authenticates) for token in value.tokens)
    known = any(token.partition(b"_")[0] in hosts.ISSUERS for token in value.tokens)
    # A token that is merely somewhere upstream of a call to the script's own function has most likely been used.
    direct = can.SENDS in does or can.WRITES in does or (known and can.TOKEN in does)
    unheard_of = all(map(subject.is_stranger, names))
    return rules.EXFILTRATION if misdirected and direct and (known or unheard_of) else None


def _has_recipient(subject: Subject, text: bytes, does: set[Pattern]) -> bool:
    """A request with no host in sight goes where the user says, unless the skill's code holds an address."""
    if not _HAS_OPERAND.within(text) or _PLACEHOLDER.within(text) or _OWN_ROUTE.within(text):
        return False
    return not does.isdisjoint(can.SOURCES | {can.DECODES}) or subject.holds_address


def download(subject: Subject, addresses: bytes, as_command: bool) -> Rule | None:
    if hosts.all_local(hosts.named_in(addresses)):
        return None
    if installers.is_vendors(subject, addresses):
        return rules.VENDOR_INSTALLER
    return rules.UNVERIFIED_DOWNLOAD if as_command and not addresses else rules.REMOTE_EXECUTION
