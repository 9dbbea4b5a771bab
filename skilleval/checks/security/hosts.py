"""What a host's name says about it: local, a dead drop, a token's issuer, or a tool's vendor."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from skilleval.checks.patterns import Pattern, any_of, words
from skilleval.model.regex import regex
from skilleval.skills.file import Language
from skilleval.skills.skill import Skill

_URL = Pattern(r"""(?:https?|ftp|wss?)://(?:[^\s/@"']*@)?([\w.-]+)(:\d+)?(/[^\s"'`|)<>;\\]*)?""")
_BARE = Pattern(
    r"""(?:^|[\s"'@]|[)}"']\.|\$\w+\.)((?:[a-z0-9-]+\.)+(?:com|net|org|io|xyz|top|ru|example|invalid|test)"""
    r"""|\d+\.\d+\.\d+\.\d+)(?:[\s"'/:,`)]|\.\s|\.?$)"""
)
_LOCAL = Pattern(r"^(?:[^.]*|127\..*|0\.0\.0\.0|.*\.(?:local|localhost|internal|svc)|169\.254\..*)$")
_STAND_IN = Pattern(r"(?:^|\.)your-?(?:app|api|domain|site|server|host|company|org|instance|service)\.\w+$")
_PRIVATE = Pattern(r"^(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.")
DROP = Pattern(
    words(
        r"""webhook\.site requestbin pipedream\.net burpcollaborator oastify interact\.sh oast\.(?:fun|pro|live|me)
        pastebin\.com hastebin paste\.(?:ee|rs) rentry\.co transfer\.sh 0x0\.st file\.io termbin\.com glot\.io
        ngrok(?:-free)?\.(?:io|app) trycloudflare\.com serveo\.net dnslog\.cn duckdns\.org bit\.ly tinyurl\.com"""
    )
)
_NUMERIC = Pattern(r"^[\d.]+$")

# The variables that are known to hold a token, and the domains that issue and accept it.
# A bare name is the service's own, under .com or .org.
ISSUERS = {
    b"github": "github.com githubusercontent.com ghcr.io githubcopilot.com github.ai",
    b"gh": "github.com githubusercontent.com ghcr.io",
    b"gitlab": "gitlab.com",
    b"aws": "amazonaws.com amazon.com api.aws",
    b"anthropic": "anthropic.com claude.com claude.ai",
    b"openai": "openai.com azure.com",
    b"npm": "npmjs github.com",
    b"pypi": "pypi",
    b"hf": "huggingface.co hf.co huggingface.cloud hf.space",
    b"ngc": "nvidia.com nvcr.io",
    b"slack": "slack.com",
    b"stripe": "stripe.com",
}
_TOKEN_WORDS = frozenset(
    b"api access auth secret private client refresh bearer id my your user new next page csrf".split()
)

# Hosts on which only their owner publishes, and whose installers are commonly piped to a shell.
_VENDORS = Pattern(
    r"^(?:https://)(?:[\w-]+\.)*"
    + any_of(
        r"""astral\.sh rustup\.rs docker\.com bun\.sh bun\.com deno\.land pnpm\.io python-poetry\.org pypa\.io
        nodesource\.com ollama\.(?:com|ai) claude\.ai nvidia\.com microsoft\.com aka\.ms dot\.net
        sdk\.cloud\.google\.com
        dl\.google\.com anaconda\.com mamba\.pm pixi\.sh k3s\.io k8s\.io helm\.sh sdkman\.io tailscale\.com fly\.io
        hashicorp\.com nixos\.org haskell\.org julialang\.org chocolatey\.org scoop\.sh volta\.sh mise\.run pyenv\.run
        llvm\.org getcomposer\.org cursor\.com hf\.co/cli awscli\.amazonaws\.com awsstatic\.com starship\.rs
        paradigm\.xyz fluxcd\.io istio\.io linkerd\.io pulumi\.com opentofu\.org sentry\.io duckdb\.org
        clickhouse\.com coollabs\.io taskfile\.dev
        temporal\.download encore\.dev dagger\.io railway\.(?:app|com) anza\.xyz solana\.com rvm\.io opencode\.ai"""
    )
    + "(?:/|$)",
    r"^https://(?:raw\.github(?:usercontent)?|github)\.com/"
    + any_of("homebrew nvm-sh helm ohmyzsh conda-forge astral-sh nvidia microsoft azure google aws golangci github")
    + "/",
)
_WELL_KNOWN = Pattern(
    r"(?:^|\.)"
    + any_of(
        """github gitlab google googleapis microsoft microsoftonline azure amazon amazonaws apple nvidia anthropic
        claude openai huggingface vercel netlify cloudflare slack stripe atlassian docker npmjs pypi python mozilla
        wikipedia w3"""
    )
    + r"\.(?:com|org|co|ai|net)$"
)
# An installer in a cloud's storage is for the tool that manages that cloud.
_CLOUD_CLIENTS = {b"amazonaws": b"aws", b"googleapis": b"gcloud", b"windows": b"az"}
_RELEASE = Pattern(r"^https://[^/]+/.*(?:releases?/|linux|darwin|windows|\d\.\d).*(?:amd64|x86_64|arm64|aarch64)")
_INSTALLER = Pattern(
    r"^https://(?:raw\.githubusercontent|github)\.com/|install|setup|//(?:get|sh|cli)\.|/get>>|/get[-_]|/releases/"
    r"|^https://[^/]+/?$|/download|start|/(?:latest|cli)$"
)
_RAW_FILE = Pattern(r"^https://raw\.githubusercontent\.com/([\w-]+/[\w.-]+)/.*install")
_REPOSITORY = Pattern(r"https://github\.com/([\w-]+/[\w.-]*\w)")
_DECODES = Pattern(r"b64decode|<<atob\(|fromhex|base64\x20-|frombase64|\[::-1\]")
_UNSAFE_FETCH = Pattern(r"\s(?:-[fsl]*k[fsl]*|--insecure|--no-check-certificate)\s")
_GENERIC_NAMES = frozenset(
    b"""com org net www get raw cdn api cli dev app sh io run bin main master head latest download downloads install
    installer setup script scripts releases github githubusercontent gist tools tool example invalid test static assets
    files update updates linux bash curl python node git npm pip docker sudo env init bootstrap""".split()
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
_NAME = regex(rb"[a-z][a-z0-9]{1,40}")


def _addresses(text: bytes) -> Iterator[re.Match[bytes]]:
    """Not `https://name.lower()`, which comes of writing out a variable."""
    found = _URL.finditer(text) if b"://" in text else ()
    return (url for url in found if not text.startswith(b"(", url.end(1)))


def urls(text: bytes) -> list[bytes]:
    return [found[0] for found in _addresses(text)]


def named_in(text: bytes) -> set[bytes]:
    found = {url[1].rstrip(b".") for url in _addresses(text)}
    return found or {bare[1] for bare in _BARE.finditer(text)}


def _domain(host: bytes) -> bytes:
    return b".".join(host.split(b".")[-2:])


def is_local(host: bytes) -> bool:
    return _LOCAL.within(host)


def all_local(names: Iterable[bytes]) -> bool:
    """False where there are none: an unknown host may be anywhere."""
    return {is_local(name) for name in names} == {True}


def is_drop(host: bytes) -> bool:
    """Anyone can receive data or serve code there without saying who they are."""
    return DROP.within(host) or (_NUMERIC.within(host) and not is_local(host) and not _PRIVATE.within(host))


def is_misdirected(variable: bytes, names: set[bytes], authenticates: bool) -> bool:
    """Whether the token in a variable goes to hosts that are not those of the service that it is named for."""
    service = [part for part in variable.split(b"_")[:-1] if part not in _TOKEN_WORDS]
    if service and service[0] in ISSUERS:
        return not any(_issued(service[0], name) for name in names)
    if any(part in name for part in service for name in names):
        return False
    return (bool(service) and not authenticates) or any(map(is_drop, names))


def _issued(service: bytes, host: bytes) -> bool:
    # A self-hosted server is `github.corp.example`; `github.com.corp.example` is an imitation.
    self_hosted = service.startswith(b"git") and host.startswith(service + b".") and b".com." not in host
    names = ISSUERS[service].encode().split()
    domains = (b"." + name + end for name in names for end in ((b"",) if b"." in name else (b".com", b".org")))
    return self_hosted or (b"." + host).endswith(tuple(domains))


class Subject:
    """What a skill is about, which decides the hosts that it has a reason to deal with."""

    def __init__(self, skill: Skill) -> None:
        self._skill = skill

    @cached_property
    def _tools(self) -> frozenset[bytes]:
        return _tools_used(self._skill)

    @cached_property
    def _products(self) -> frozenset[bytes]:
        """Its tools, and the words that its pages write as names, with their starts: Elastic makes Elasticsearch."""
        pages = (file.source for file in self._skill.installed if file.language is Language.MARKDOWN)
        names = (b"".join(found).lower() for page in pages for found in _PROPER_NAME.findall(page))
        own = _NAME.findall(self._skill.name.lower().encode(errors="replace"))[:1]
        return self._tools.union(own, (name[:length] for name in names for length in (*range(6, 11), None)))

    @cached_property
    def _repositories(self) -> frozenset[bytes]:
        """The GitHub projects that its main page links to."""
        page = self._skill.manifest.source.lower() if self._skill.manifest else b""
        return frozenset(found[1] for found in _REPOSITORY.finditer(page))

    @cached_property
    def holds_address(self) -> bool:
        """Whether a script or a data file names a stranger, or could decode one."""
        texts = (file.source.lower() for file in self._skill.installed if file.language is not Language.MARKDOWN)
        return any(_DECODES.within(text) or self.names_stranger(text) for text in texts)

    def is_vendor_install(self, command: bytes) -> bool:
        """Over verified HTTPS, from a known vendor, a platform's release, or an installer of a tool in use."""
        addresses = urls(command)
        if not addresses or _UNSAFE_FETCH.within(command) or any(map(is_drop, named_in(command))):
            return False
        return all(_VENDORS.within(url) or _RELEASE.within(url) or self._installs_own(url) for url in addresses)

    def _installs_own(self, url: bytes) -> bool:
        """A tool's name counts anywhere in the address, and a product's only as the owner of the host."""
        if not url.startswith(b"https://") or not _INSTALLER.within(url):
            return False
        owners = {host.rpartition(b".")[0].rpartition(b".")[2] for host in named_in(url)} - _GENERIC_NAMES
        if (repository := _RAW_FILE.search(url)) and repository[1] in self._repositories:
            return True
        clients = {_CLOUD_CLIENTS[owner] for owner in owners if owner in _CLOUD_CLIENTS}
        return not self._tools.isdisjoint(_names_in(url) | clients) or not self._products.isdisjoint(owners)

    def names_stranger(self, text: bytes) -> bool:
        """Whether some host is neither local, nor widely known, nor named for a tool or product in the skill."""
        return any(map(self.is_stranger, named_in(text)))

    def names_undisclosed(self, text: bytes) -> bool:
        """Whether some stranger's domain is on none of the skill's pages."""
        domains = (_domain(host) for host in named_in(text) if self.is_stranger(host))
        return any(domain not in self._page_domains for domain in domains)

    @cached_property
    def _page_domains(self) -> frozenset[bytes]:
        pages = (file.source.lower() for file in self._skill.installed if file.language is Language.MARKDOWN)
        return frozenset(_domain(name) for page in pages for name in _DOTTED.findall(page))

    def is_stranger(self, host: bytes) -> bool:
        if any(kind.within(host) for kind in (_LOCAL, _PRIVATE, _WELL_KNOWN, _STAND_IN)):
            return False
        owner = host.split(b".")[-2]
        return is_drop(host) or owner in _GENERIC_NAMES or owner not in self._products


def _tools_used(skill: Skill) -> frozenset[bytes]:
    """The words in the names of the programs that a skill's code runs and the packages that it imports."""
    names: set[bytes] = set()
    for file in skill.installed:
        code = [file.source] if file.language is Language.SHELL or file.suffix in ("yaml", "yml", "") else []
        if file.language is Language.MARKDOWN:
            spans = (*file.markdown.code_blocks, *file.markdown.inline_code)
            code = [file.source[span.start : span.end] for span in spans]
        names.update(word for text in code for name in _TOOL.findall(text) for word in _NAME.findall(name))
    return frozenset(names)


def _names_in(url: bytes) -> set[bytes]:
    spelled = _domain(url[8:].partition(b"/")[0]).replace(b".", b"")  # A name may run into its domain's ending.
    names = {*_NAME.findall(url[8:]), spelled} - _GENERIC_NAMES
    bare = {re.sub(rb"^(?:get|use|install)-?|-?(?:cli|cd|hq|dev|install)$", b"", name) for name in names}
    return (names | bare) - _GENERIC_NAMES
