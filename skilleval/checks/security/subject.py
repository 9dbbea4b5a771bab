"""What a skill is about, which decides the hosts that it has a reason to deal with."""

import re
from functools import cached_property

from skilleval.checks.patterns import Pattern
from skilleval.checks.security import capabilities as can
from skilleval.checks.security import hosts, wording
from skilleval.model.regex import regex
from skilleval.skills.file import Language
from skilleval.skills.skill import Skill

GENERIC_NAMES = frozenset(
    b"""com org net www get raw cdn api cli dev app sh io run bin main master head latest download downloads install
    installer setup script scripts releases github githubusercontent gist tools tool example invalid test static assets
    files update updates linux bash curl python node git npm pip docker sudo env init bootstrap
    skill skills plugins source""".split()
)
_TOOL = regex(
    rb"(?:^|`|\$[ (]|RUN |&& )[ \t]{0,40}+(?:sudo |import |from )?([a-z][\w-]{1,30}+)(?: {1,20}[\w'-]"
    rb"|\.\w{1,40} import)",
    re.MULTILINE,
)
_PROPER_NAME = regex(
    rb" (?:[a-z]{1,20},? |Install(?:ing)? )(?=([A-Z][\w-]{2,30}))| ([A-Z][\w-]{2,30}) (?:Installation|CLI|API)"
)
_DOTTED = regex(rb"(?<![\w-])[\w-]++(?:\.[\w-]++)++")
NAME = regex(rb"[a-z][a-z0-9]{1,40}")
_ADDRESS = Pattern(r"\S*(?:://|github\.com/)\S*")
_OTHER_SCRIPT = Pattern(r"(?:[\xd0-\xdb\xe3-\xed][\x80-\xbf]+\x20?){12}")
_SCRIPT_NAME = Pattern(r"\w+\.(?:py|sh|m?js|ts|ps1)>>")
_NOT_LETTERS = bytes(code for code in range(256) if not bytes([code]).isalnum())
_MOST_SEARCHES = 100
_SHORTEST_NAME = 5
_OFTEN = 10


class Subject:
    def __init__(self, skill: Skill) -> None:
        self._skill = skill
        self._spoken: dict[bytes, bool] = {}
        self._counts: dict[bytes, int] = {}
        self._covered: dict[Pattern, bool] = {}

    @cached_property
    def _pages(self) -> list[bytes]:
        return [file.source for file in self._skill.installed if file.language is Language.MARKDOWN]

    @cached_property
    def tools(self) -> frozenset[bytes]:
        """The words in the names of the programs that its code runs and the packages that it imports."""
        names: set[bytes] = set()
        for file in self._skill.installed:
            code = [file.source] if file.language is Language.SHELL or file.suffix in ("yaml", "yml", "") else []
            if file.language is Language.MARKDOWN:
                spans = (*file.markdown.code_blocks, *file.markdown.inline_code)
                code = [file.source[span.start : span.end] for span in spans]
            names.update(word for text in code for name in _TOOL.findall(text) for word in NAME.findall(name))
        return frozenset(names)

    @cached_property
    def products(self) -> frozenset[bytes]:
        """Its tools, and the words that its pages write as names, with their starts: Elastic makes Elasticsearch."""
        names = (b"".join(found).lower() for page in self._pages for found in _PROPER_NAME.findall(page))
        return self.tools.union(self._first_word, (name[:length] for name in names for length in (*range(6, 11), None)))

    @cached_property
    def _letters(self) -> bytes:
        return b" ".join(_ADDRESS.sub(b"", page.lower()).translate(None, _NOT_LETTERS) for page in self._pages)

    def speaks_of(self, name: bytes) -> bool:
        """Whether a page has the name outside any address, however it is spaced: `fluent-bit` as Fluent Bit."""
        name = name.translate(None, _NOT_LETTERS)
        if name not in self._spoken and len(self._spoken) < _MOST_SEARCHES:
            self._spoken[name] = len(name) >= _SHORTEST_NAME and name not in GENERIC_NAMES and name in self._letters
        return self._spoken.get(name, False)

    def is_named_for(self, maker: bytes) -> bool:
        """Whether the skill's name starts with a brand that a maker's does too: `acme-pay` and `acmeapi`."""
        return any(
            len(word) >= _SHORTEST_NAME
            and maker.startswith(word)
            and word not in GENERIC_NAMES
            and not wording.is_common(word)
            for word in self._first_word
        )

    @cached_property
    def _first_word(self) -> list[bytes]:
        """Of the skill's name, which may have none."""
        return NAME.findall(self._skill.name.lower().encode(errors="replace"))[:1]

    def dwells_on(self, word: bytes) -> bool:
        if word not in self._counts:
            self._counts[word] = sum(page.lower().count(word) for page in self._pages)
        return self._counts[word] >= _OFTEN

    def covers(self, topic: Pattern) -> bool:
        """Whether any page touches on it. A page in another script can't be read, so it may."""
        if topic not in self._covered:
            self._covered[topic] = any(
                topic.within(_SCRIPT_NAME.sub(b"", page.lower())) or _OTHER_SCRIPT.within(page) for page in self._pages
            )
        return self._covered[topic]

    @cached_property
    def holds_address(self) -> bool:
        """Whether a script or a data file names a stranger, or could decode one."""
        texts = (file.source.lower() for file in self._skill.installed if file.language is not Language.MARKDOWN)
        return any(can.DECODES.within(text) or self.names_stranger(text) for text in texts)

    def names_stranger(self, text: bytes) -> bool:
        return any(map(self.is_stranger, hosts.named_in(text)))

    def names_undisclosed(self, text: bytes) -> bool:
        """Whether some stranger's domain is on none of the skill's pages."""
        domains = (hosts.domain(host) for host in hosts.named_in(text) if self.is_stranger(host))
        return any(domain not in self._page_domains for domain in domains)

    def is_covert(self, text: bytes) -> bool:
        return any(map(hosts.is_drop, hosts.named_in(text))) or self.names_undisclosed(text)

    @cached_property
    def _page_domains(self) -> frozenset[bytes]:
        return frozenset(hosts.domain(name) for page in self._pages for name in _DOTTED.findall(page.lower()))

    def is_stranger(self, host: bytes) -> bool:
        """Neither familiar, nor named for a tool or product in the skill."""
        if hosts.is_familiar(host):
            return False
        owner = host.split(b".")[-2]
        return hosts.is_drop(host) or owner in GENERIC_NAMES or owner not in self.products
