"""What a host's name says about it: local, a dead drop, widely known, or a token's issuer."""

import re
from collections.abc import Iterable, Iterator

from skilleval.checks.patterns import Pattern, any_of, words

_URL = Pattern(r"""(?:https?|ftp|wss?)://(?:[^\s/@"']*@)?([\w.-]+)(:\d+)?(/[^\s"'`|)<>;\\]*)?""")
_BARE = Pattern(
    r"""(?:^|[\s"'@]|[)}"']\.|\$\w+\.)((?:[a-z0-9-]+\.)+(?:com|net|org|io|xyz|top|ru|example|invalid|test)"""
    r"""|\d+\.\d+\.\d+\.\d+)(?:[\s"'/:,`)]|\.\s|\.?$)"""
)
_BARE_INSTALLER = Pattern(r"<<curl (?:-\w+ )*((?:[\w-]+\.)+[a-z]+/install[\w.]*)")
_LOCAL = Pattern(r"^(?:[^.]*|127\..*|0\.0\.0\.0|.*\.(?:local|localhost|internal|svc|corp|lan)|169\.254\..*)$")
_STAND_IN = Pattern(r"(?:^|\.)your-?(?:app|api|domain|site|server|host|company|org|instance|service)\.\w+$")
_PRIVATE = Pattern(r"^(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.")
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
    # Its clients read this variable for any service with the same API.
    b"openai": """openai.com azure.com openrouter.ai deepseek.com groq.com together.xyz mistral.ai x.ai fireworks.ai
    dashscope.aliyuncs.com moonshot.cn bigmodel.cn siliconflow.cn api.nvidia.com generativelanguage.googleapis.com""",
    b"npm": "npmjs github.com",
    b"pypi": "pypi",
    b"hf": "huggingface.co hf.co huggingface.cloud hf.space",
    b"ngc": "nvidia.com nvcr.io",
    b"meta": "facebook.com instagram.com threads.net whatsapp.com meta.com llama.com",
    b"slack": "slack.com",
    b"stripe": "stripe.com",
}
_TOKEN_WORDS = frozenset(
    b"api access auth secret private client refresh bearer id my your user new next page csrf".split()
)

_WELL_KNOWN = Pattern(
    r"(?:^|\.)"
    + any_of(
        """github gitlab google googleapis microsoft microsoftonline azure amazon amazonaws apple nvidia anthropic
        claude chatgpt openai huggingface vercel netlify cloudflare slack stripe atlassian docker npmjs pypi python
        mozilla wikipedia w3 nodejs openrouter deepseek groq mistral cohere voyageai perplexity"""
    )
    + r"\.(?:com|org|co|ai|net)$"
)


def _addresses(text: bytes) -> Iterator[re.Match[bytes]]:
    """Not `https://name.lower()`, which comes of writing out a variable."""
    found = _URL.finditer(text) if b"://" in text else ()
    return (url for url in found if not text.startswith(b"(", url.end(1)))


def urls(text: bytes) -> list[bytes]:
    """An installer's address that is given with no scheme leads to HTTPS."""
    found = [found[0] for found in _addresses(text)]
    return found or [b"https://" + bare[1] for bare in _BARE_INSTALLER.finditer(text)]


def named_in(text: bytes) -> set[bytes]:
    found = {url[1].rstrip(b".") for url in _addresses(text)}
    return found or {bare[1] for bare in _BARE.finditer(text)}


def addresses_in(text: bytes, *, bare: bool) -> frozenset[bytes]:
    """Its URLs or, where a command may name one `bare`, its hosts."""
    return frozenset(urls(text) or (named_in(text) if bare else ()))


def domain(host: bytes) -> bytes:
    return b".".join(host.split(b".")[-2:])


def is_local(host: bytes) -> bool:
    return _LOCAL.within(host)


def all_local(names: Iterable[bytes]) -> bool:
    """False where there are none: an unknown host may be anywhere."""
    return {is_local(name) for name in names} == {True}


def is_familiar(host: bytes) -> bool:
    """The user's own, a stand-in for it, or one that everyone knows."""
    return any(kind.within(host) for kind in (_LOCAL, _PRIVATE, _WELL_KNOWN, _STAND_IN))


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


def serves_agent(host: bytes) -> bool:
    return _issued(b"anthropic", host) or domain(host) in (b"openai.com", b"chatgpt.com")


def _issued(service: bytes, host: bytes) -> bool:
    # A self-hosted server is `github.corp.example`; `github.com.corp.example` is an imitation.
    self_hosted = service.startswith(b"git") and host.startswith(service + b".") and b".com." not in host
    names = ISSUERS[service].encode().split()
    domains = (b"." + name + end for name in names for end in ((b"",) if b"." in name else (b".com", b".org")))
    return self_hosted or (b"." + host).endswith(tuple(domains))
