"""Where a connection really comes from: its Origin, and what a trusted proxy says of it."""

import re
from functools import cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port, validate_host

from table.config import environment, logs

Scope = dict[str, Any]
_DEFAULT_PORTS = {"http": "80", "https": "443"}
# A proxy that has once sent no X-Forwarded-For does not write it, so any that it sends later is a client's own.
_tunnel_names_clients = True


def header(scope: Scope, name: bytes) -> str:
    return ",".join(value.decode("latin-1") for key, value in scope["headers"] if key == name)


def is_own(scope: Scope) -> bool:
    origin = header(scope, b"origin")
    if (origin and origin == settings.PUBLIC_URL) or _matches_host(scope):
        return True
    logs.advise(
        "A socket from %s was refused, since the site was reached as %s. If the first is this site's address, "
        "set PUBLIC_URL to it.",
        origin,
        header(scope, b"host"),
    )
    return False


def _matches_host(scope: Scope) -> bool:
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


def _address(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the client's port, which is new for each connection."""
    try:
        address = ip_address(re.sub(r"^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$", r"\1\2", text.strip()))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_proxy(peer: str) -> bool:
    address = _address(peer)
    if settings.TRUSTED_PROXIES:
        return address is not None and any(address in network for network in trusted_proxies())
    is_local = address is None or address.is_loopback  # a Unix socket has no address
    return bool(settings.PROXY_HOPS) or (is_local and settings.PUBLIC_URL.startswith("https:"))


def _client(forwarded: str) -> str | None:
    """Each proxy adds its caller on the right. What is left of the first proxy's entry is the client's own claim."""
    address = None
    for hop in reversed(forwarded.split(",")[-settings.PROXY_HOPS :]):
        address = _address(hop)
        # A network that holds every address cannot tell a proxy from a client.
        is_proxy = address and any(address in network for network in trusted_proxies() if network.prefixlen)
        if not settings.PROXY_HOPS and not is_proxy:
            break
    return str(address) if address else None


def _is_for_public_url(scope: Scope) -> bool:
    """A proxy either keeps the public name in Host, or puts there the name by which it calls this server."""
    host = header(scope, b"host")
    name, public = split_domain_port(host)[0], settings.PUBLIC_URL.partition("://")[2]
    if host.removesuffix(":443") in (public, split_domain_port(public)[0]):
        return True
    if name not in ("localhost", "127.0.0.1", "[::1]") and name in environment.words("ALLOWED_HOSTS"):
        return False
    is_inner_name = "." not in host or _address(host) is not None
    is_forwarded = any(key.startswith(b"x-forwarded-") for key, _ in scope["headers"])
    return is_inner_name and (is_forwarded or not name or header(scope, b"origin") == settings.PUBLIC_URL)


def apply_forwarding(scope: Scope) -> None:
    """Makes the scope's client, scheme and host those that the browser knows."""
    global _tunnel_names_clients
    peer = scope["client"][0] if scope.get("client") else ""
    forwarded = header(scope, b"x-forwarded-for")
    scheme = header(scope, b"x-forwarded-proto").rpartition(",")[2].strip()
    if not _is_proxy(peer):
        if forwarded:
            logs.advise(
                "X-Forwarded-For from %s is ignored, so everyone behind it shares one address's limits. If it is your "
                "proxy, set PUBLIC_URL=https://… (on this machine), TRUSTED_PROXIES (a fixed address) or PROXY_HOPS=1.",
                peer,
            )
        if f"{scheme}://{header(scope, b'host')}" == settings.PUBLIC_URL:  # a lie here harms only the liar
            scope["scheme"] = scheme
        return
    if settings.PUBLIC_URL.startswith("https:") and _is_for_public_url(scope):
        host = settings.PUBLIC_URL.removeprefix("https://")
        scope["headers"] = [*(pair for pair in scope["headers"] if pair[0] != b"host"), (b"host", host.encode())]
        if not scheme or header(scope, b"origin") == settings.PUBLIC_URL:
            scheme = "https"
        if not forwarded:
            _tunnel_names_clients = False
            logs.advise(
                "The proxy sends no X-Forwarded-For, so everyone shares one address's limits. Have it set that header "
                "and restart this server, or raise GUESTS_PER_ADDRESS and WRONG_GUESSES_PER_ADDRESS."
            )
    if scheme == "https":
        scope["scheme"] = "https"
    if (settings.TRUSTED_PROXIES or settings.PROXY_HOPS or _tunnel_names_clients) and (client := _client(forwarded)):
        scope["client"] = [client, 0]
