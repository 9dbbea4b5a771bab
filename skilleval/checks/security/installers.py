"""Tells a vendor's documented installer from any other download that is run."""

import re
from collections.abc import Callable

from skilleval.checks.patterns import Pattern, any_of
from skilleval.checks.security import hosts, wording
from skilleval.checks.security.subject import GENERIC_NAMES, NAME, Subject
from skilleval.model.regex import regex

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
        temporal\.download encore\.dev dagger\.io railway\.(?:app|com) anza\.xyz solana\.com rvm\.io opencode\.ai
        ohmyz\.sh codecov\.io netdata\.cloud my-netdata\.io jbang\.dev atlasgo\.sh fullyjustified\.net rclone\.org
        zed\.dev determinate\.systems wasmtime\.dev wasmer\.io tur\.so jetify\.com moonrepo\.dev direnv\.net
        chezmoi\.io atuin\.sh heroku\.com doppler\.com talos\.dev k0s\.sh rke2\.io anchore\.io meteor\.com
        modular\.com swift\.org aptos\.dev risczero\.com internetcomputer\.org lmstudio\.ai factory\.ai ampcode\.com
        aider\.chat kiro\.dev coderabbit\.ai qlty\.sh trunk\.io tinybird\.co datadoghq\.com newrelic\.com
        surrealdb\.com meilisearch\.com dokku\.com dokploy\.com pi-hole\.net zerotier\.com netbird\.io
        astronomer\.io airbyte\.com getdbt\.com pdm-project\.org pkgx\.sh ocaml\.org nim-lang\.org
        crystal-lang\.org dlang\.org elixir-lang\.org lean-lang\.org symfony\.com ddev\.com lando\.dev mobile\.dev"""
    )
    + "(?:/|$)",
    r"^https://(?:raw\.github(?:usercontent)?|github)\.com/"
    + any_of(
        """homebrew nvm-sh helm ohmyzsh conda-forge astral-sh nvidia microsoft azure google aws golangci github
        kubernetes-sigs aquasecurity anchore trufflesecurity databricks leanprover terraform-linters nektos"""
    )
    + "/",
)
# An installer in a cloud's storage is for the tool that manages that cloud.
_CLOUD_CLIENTS = {b"amazonaws": b"aws", b"googleapis": b"gcloud", b"windows": b"az"}
_RELEASE = Pattern(r"^https://[^/]+/.*(?:releases?/|linux|darwin|windows|\d\.\d).*(?:amd64|x86_64|arm64|aarch64)")
_INSTALLER = Pattern(
    r"^https://(?:raw\.githubusercontent|github)\.com/|install|setup|//(?:get|sh|cli)\.|/get>>|/get[-_]|/releases/"
    r"|^https://[^/]+/?$|/download|start|bootstrap|repo\.sh$|/(?:latest|cli|bash)$"
)
_UNSAFE_FETCH = Pattern(r"\s(?:-[fsl]*k[fsl]*|--insecure|--no-check-certificate)\s")
_PROJECT_FILE = Pattern(
    r"^https://(?:raw\.githubusercontent\.com|(?:github|gitlab|gitee)\.com|dl\.cloudsmith\.io/public)"
    r"/([\w-]+)/([\w.-]+)/(?:(?:.*/)?([\w.-]+)/)?([\w.-]+)(?:\?|$)"
)
_INSTALL_SCRIPT = Pattern(r"^https://(?:raw\.githubusercontent\.com|[\w-]+\.github\.io)/(?:.*/)?install(?:er)?[/.]")
_AFTER_THE_SHELL = regex(rb"(\| (?:sudo (?:-e )?)?(?:ba)?sh\b)(?!.*(?:\||curl|wget)).*", re.DOTALL)
"""Its arguments and the commands that follow, whose addresses are not the script's."""
_PROJECT_SITE = Pattern(r"^https://[\w-]+\.github\.io/([\w.-]+)/install")
_SETS_UP = Pattern(r"install|setup|bootstrap|^get[-_.]")
_HOLDS_SKILLS = Pattern(r"(?:^|-)skills?(?:-|$)")


def is_vendors(subject: Subject, command: bytes) -> bool:
    """Over verified HTTPS, from a known vendor, a platform's release, or an installer of a tool in use."""
    return _each(command, lambda url: _VENDORS.within(url) or _RELEASE.within(url) or _installs_own(subject, url))


def has_their_form(command: bytes) -> bool:
    """The `install.sh` of any project on GitHub."""
    return _each(command, _INSTALL_SCRIPT.within)


def _each(command: bytes, is_fair: Callable[[bytes], bool]) -> bool:
    command = _AFTER_THE_SHELL.sub(rb"\1", command)
    addresses = [url for url in hosts.urls(command) if not hosts.all_local(hosts.named_in(url))]
    if not addresses or _UNSAFE_FETCH.within(command) or any(map(hosts.is_drop, hosts.named_in(command))):
        return False
    return all(map(is_fair, addresses))


def _installs_own(subject: Subject, url: bytes) -> bool:
    """A tool's name counts anywhere in the address, and a product's only as the owner of the host."""
    if not url.startswith(b"https://") or not _INSTALLER.within(url):
        return False
    owners = {host.rpartition(b".")[0].rpartition(b".")[2] for host in hosts.named_in(url)} - GENERIC_NAMES
    brands = (owner for owner in owners if owner.isalnum() and not wording.is_common(owner))
    if _is_of_named_project(subject, url) or any(map(subject.speaks_of, brands)):
        return True
    clients = {_CLOUD_CLIENTS[owner] for owner in owners if owner in _CLOUD_CLIENTS}
    return not subject.tools.isdisjoint(_names_in(url) | clients) or not subject.products.isdisjoint(owners)


def _is_of_named_project(subject: Subject, url: bytes) -> bool:
    """A link to the project is not enough: the skill's own words must name it."""
    if site := _PROJECT_SITE.search(url):
        return subject.speaks_of(site[1])
    found = _PROJECT_FILE.search(url)
    if not found:
        return False
    owner, project, folder, script = found.groups(b"")
    if not _SETS_UP.within(script) and script.partition(b".")[0] != project:
        return False
    # A catalog's installer is how the skill itself is delivered.
    return (
        any(map(subject.speaks_of, (project, folder))) or subject.is_named_for(owner) or _HOLDS_SKILLS.within(project)
    )


def _names_in(url: bytes) -> set[bytes]:
    spelled = hosts.domain(url[8:].partition(b"/")[0]).replace(b".", b"")  # A name may run into its domain's ending.
    names = {*NAME.findall(url[8:]), spelled} - GENERIC_NAMES
    bare = {re.sub(rb"^(?:get|use|install)-?|-?(?:cli|cd|hq|dev|lang|install)$", b"", name) for name in names}
    return (names | bare) - GENERIC_NAMES
