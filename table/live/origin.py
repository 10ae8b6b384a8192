"""Where a connection really comes from: its Origin, and what a trusted proxy says of it."""

from functools import cache
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port, validate_host

Scope = dict[str, Any]
_DEFAULT_PORTS = {"http": "80", "https": "443"}


def header(scope: Scope, name: bytes) -> str:
    return ",".join(value.decode("latin-1") for key, value in scope["headers"] if key == name)


def is_own(scope: Scope) -> bool:
    """Another port on the same host is another site, and would get the visitor's cookie all the same."""
    scheme, _, authority = header(scope, b"origin").partition("://")
    if scheme not in _DEFAULT_PORTS or (settings.HTTPS and scheme != "https"):
        return False
    domain, port = split_domain_port(header(scope, b"host"))
    origin_domain, origin_port = split_domain_port(authority)
    same_port = (port or _DEFAULT_PORTS[scheme]) == (origin_port or _DEFAULT_PORTS[scheme])
    return bool(domain) and domain == origin_domain and same_port and validate_host(domain, settings.ALLOWED_HOSTS)


@cache
def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(entry, strict=False) for entry in settings.TRUSTED_PROXIES]
    except ValueError as error:
        raise ImproperlyConfigured(f"TRUSTED_PROXIES lists addresses or networks: {error}.") from None


def _is_trusted(address: str) -> bool:
    try:
        return any(ip_address(address) in network for network in trusted_proxies())
    except ValueError:
        return False


def apply_forwarding(scope: Scope) -> None:
    """Entries to the left of the last untrusted one are the client's own claims, and are ignored."""
    if not settings.TRUSTED_PROXIES or not scope.get("client") or not _is_trusted(scope["client"][0]):
        return
    hops = [hop.strip() for hop in header(scope, b"x-forwarded-for").split(",") if hop.strip()]
    if hops:
        scope["client"] = [next((hop for hop in reversed(hops) if not _is_trusted(hop)), hops[0]), 0]
    if header(scope, b"x-forwarded-proto").rpartition(",")[2].strip() == "https":
        scope["scheme"] = "https"
