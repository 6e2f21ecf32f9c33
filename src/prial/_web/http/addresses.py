"""Where the server can be reached."""

import ipaddress
import re
import socket
from contextlib import suppress
from urllib.parse import urlsplit

import psutil

from prial._errors import PrialError, quote

# Containers, virtual machines and VPNs have addresses too, but no phone can reach them.
_VIRTUAL = re.compile(
    r"docker|br-|veth|virbr|vmnet|vbox|virtual|vmware|lx[cd]|cni|podman|u?tun|tap|wg|zt|tailscale|ppp",
    re.IGNORECASE,
)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest home network first."""
    states, found = psutil.net_if_stats(), []
    for name, addresses in psutil.net_if_addrs().items():
        for address in addresses:
            if address.family == socket.AF_INET and name in states and states[name].isup:
                found.append((name, address.address))
    return likeliest_first(found)


def likeliest_first(interfaces: list[tuple[str, str]]) -> list[str]:
    usable = [(name, ipaddress.IPv4Address(text)) for name, text in interfaces]
    usable = [(name, ip) for name, ip in usable if not (ip.is_loopback or ip.is_link_local)]
    real = [ip for name, ip in usable if not _VIRTUAL.match(name)]
    return [*map(str, sorted(real or [ip for _, ip in usable], key=_unlikeliness))]


def _unlikeliness(ip: ipaddress.IPv4Address) -> tuple[object, ...]:
    """At home, .1 is the router's. A computer has it only on a virtual network of its own."""
    return not ip.is_private, ip.packed[3] == 1, not str(ip).startswith("192.168."), ip


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    return host.lower() == "localhost"


def url_of(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def check_public_url(url: str) -> str:
    """The address, ending in a slash."""
    if ours := re.match(r"\s*\w+://[^/]*(/(api|page|files))(/|\s*$)", url):
        raise PrialError(f"--public-url's path cannot start with {ours[1]}, which Prial uses.")
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        plain = not (parts.query or parts.fragment or parts.username) and parts.port != 0
        if parts.scheme in ("http", "https") and parts.hostname and plain:
            address = f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}/"
            if re.fullmatch(r"[!-~]{1,200}", address):
                usual = ":443/" if parts.scheme == "https" else ":80/"
                return address.replace(usual, "/", 1)
    raise PrialError(f"--public-url must be like https://example.org/prial, not {quote(url)}.")
