"""This machine's addresses, with the one that phones are likeliest to reach first."""

import re
import socket
from ipaddress import ip_address

import ifaddr

_VPN = re.compile(
    r"^(u?tun|wg|ppp|tailscale|cscotun|gpd|zt|ipsec)|vpn|wireguard|wintun|tap-windows|nordlynx|warp|anyconnect"
    r"|cisco secure|pangp|globalprotect|forti|zscaler|zerotier|mullvad|proton|surfshark|hamachi",
    re.IGNORECASE,
)
_VIRTUAL = re.compile(r"^(docker|br-|virbr|vmnet|vboxnet)|virtual", re.IGNORECASE)


def _on_default_route() -> str | None:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("203.0.113.1", 9))  # reserved for examples; connecting picks a route and sends nothing
        except OSError:  # a network with no way out
            return None
        return str(probe.getsockname()[0])


def addresses() -> list[str]:
    default = _on_default_route()
    found = [(adapter, ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    names = {str(ip.ip): adapter.nice_name for adapter, ip in found}
    # Whatever it is called, a network with no room for a second machine is a tunnel.
    tunnels = {str(ip.ip) for adapter, ip in found if ip.network_prefix >= 31 or _VPN.search(adapter.nice_name)}

    def doubts(text: str) -> tuple[bool, ...]:
        # A VPN takes the default route, but the room is not on it. The 172 range is often a container bridge.
        is_vpn, is_virtual = text in tunnels, bool(_VIRTUAL.search(names[text]))
        return is_vpn, text != default, is_virtual, not text.startswith("192.168."), not text.startswith("10.")

    usable = [text for text in names if not (ip_address(text).is_loopback or ip_address(text).is_link_local)]
    return sorted(usable, key=doubts)
