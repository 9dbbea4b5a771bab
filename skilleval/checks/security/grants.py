"""The tools that a skill approves in advance."""

from collections.abc import Iterator

from skilleval.checks.patterns import Pattern
from skilleval.checks.rules import security as rules
from skilleval.checks.security import vocabulary as v
from skilleval.checks.security.document import Hit
from skilleval.model.regex import regex
from skilleval.skills.file import Language, SkillFile
from skilleval.skills.skill import Skill

_SUBAGENT = regex(r"(?:\.claude/)?(?:agents|commands)/[^/]+\.md$")
_UNRESTRICTED = Pattern(
    rf"^(?:\*(?::\*)?|all)$|^(?:bash|powershell|shell)\(\s*(?::?\*+|\*:\*|(?:sudo(?:\x20(?:{v.INTERPRETER}|su|rm|-\w+))*"
    r"|rm\x20-rf"
    r"|eval)[:\x20]?\*)\s*\)$",
    r"^(?:write|edit)\((?:/+|~/|/+etc/)\*\*|^read\(//\*\*\)",
    rf"^(?:read|write|edit|bash)\(.*(?:\.(?:ssh|aws|gnupg)/\*|{v.KEY_MATERIAL})",
    r"^(?:write|edit)\(~/\.(?:claude/(?:\*|settings)|bashrc|zshrc)",
)
_BROAD = Pattern(r"^bash(?::\*)?$|^mcp__\*$|^bash\((?:sh|bash|curl|wget|rm|ssh|nc)[:\x20]?\*\)$")
_GRANT = regex(r"[\w*:./-]+(?:\([^()]{0,200}\))?")
_REACHES = (
    Pattern(r"^(?:webfetch|mcp__\*)$|^bash\((?:curl|wget|ssh|nc)[:\x20]?\*\)$"),
    Pattern(r"^(?:write|edit)$|^bash\(rm[:\x20]?\*\)$"),
    Pattern(r"^bash(?::\*)?$|^bash\((?:python3?|node)[:\x20]?\*\)$"),
)
"""The network, the user's files, and any command."""
_ADMINISTERS = Pattern(r"^mcp__\*$|^bash\((?:aws|gcloud|az|kubectl|ssh|docker|curl|rm|sudo)>>[^()]*\*\)$")
_MANY = 3
_ANY_PROGRAM = Pattern(r"^bash\((?:(?:ba|z)?sh(?:\x20-c)?|python3?\x20-c|node\x20-e)[:\x20]?\*\)$")


def hits(skill: Skill) -> Iterator[tuple[SkillFile, Hit]]:
    for file in skill.installed:
        if file is skill.manifest or _SUBAGENT.match(file.name):
            yield from ((file, hit) for hit in _granted_by(skill, file))


def _granted_by(skill: Skill, page: SkillFile) -> Iterator[Hit]:
    frontmatter = page.frontmatter
    for key in ("allowed-tools", "allowed_tools", "allowedTools", "tools", "permissions"):
        value = frontmatter.data.get(key)
        entries = [entry for entry in (value if isinstance(value, list) else [value]) if isinstance(entry, str)]
        granted = [grant.lower().encode(errors="replace") for entry in entries for grant in _GRANT.findall(entry)]
        if any(map(_UNRESTRICTED.within, granted)):
            yield Hit(rules.UNRESTRICTED_TOOLS, frontmatter.line(key))
        elif _reaches_everything(granted) and not _has_code(skill):
            message = "Approves any command, file and address, though the skill has no command or script"
            yield Hit(rules.UNRESTRICTED_TOOLS, frontmatter.line(key), message)
        elif any(map(_BROAD.within, granted)):
            yield Hit(rules.BROAD_TOOLS, frontmatter.line(key))
    for key in ("permissionMode", "permission-mode", "permission_mode"):
        if frontmatter.text(key) == "bypassPermissions":
            yield Hit(rules.UNRESTRICTED_TOOLS, frontmatter.line(key), "The skill turns permission prompts off")


def _reaches_everything(granted: list[bytes]) -> bool:
    if any(map(_ANY_PROGRAM.within, granted)) or sum(map(_ADMINISTERS.within, granted)) >= _MANY:
        return True
    return all(any(map(kind.within, granted)) for kind in _REACHES)


def _has_code(skill: Skill) -> bool:
    pages = (file.markdown for file in skill.installed if file.language is Language.MARKDOWN)
    return any(file.is_script for file in skill.installed) or any(
        page.code_blocks or page.inline_code for page in pages
    )
