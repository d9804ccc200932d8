"""Where the table listens, and where guests find it."""

import errno
import re
import socket
from ipaddress import IPv4Address

from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.text.spelling import shorten
from ultenor_tui.core.text.words import _, joined
from ultenor_tui.store.disk import cause_of
from ultenor_tui.ui.hosting import Address

_WSAEACCES, _WSAEADDRINUSE = 10013, 10048
_PORT_NOT_FREE = (errno.EACCES, errno.EADDRINUSE, _WSAEACCES, _WSAEADDRINUSE)
_ADDRESS = re.compile(r"(?:\[([0-9A-Fa-f:.]+)\]|(\w[\w.-]*))(?::([0-9]{1,5}))?")
_URL = re.compile(r"(https?)://([^/]+)((?:/[\w.~-]+)*)/?", re.IGNORECASE | re.ASCII)
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vbox|vmnet|lxc|lxd|podman|u?tun|tap|wg|zt|tailscale|.*(virtual|vmware|vpn)",
    re.IGNORECASE,
)
"""The adapters of containers, virtual machines and private tunnels, which no phone in the room is on."""


def listen(address: Address) -> socket.socket:
    try:
        family, *_rest, place = socket.getaddrinfo(*address, type=socket.SOCK_STREAM)[0]
        is_dual = address.host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(place, family=family, dualstack_ipv6=is_dual)
    except (OSError, ValueError) as error:
        # `create_server` adds the address to the system's own words, which on Windows end in a full stop.
        cause = cause_of(error).partition(" (while attempting")[0].rstrip(".")
        reason = _("Cannot listen on {address}: {cause}.", address=str(address), cause=cause)
        advice = _("Choose another port.") if getattr(error, "errno", None) in _PORT_NOT_FREE else ""
        raise Refusal(joined(reason, advice, by=" ")) from None


def read_address(text: str, usual_port: int) -> Address:
    found = _ADDRESS.fullmatch(text.strip())
    if not found or not 0 < int(found[3] or 1) < 2**16:
        raise Malformed(_("“{text}” is not an address such as example.org:2222.", text=shorten(text)))
    return Address(found[1] or found[2], int(found[3] or usual_port))


def read_url(text: str) -> str:
    """With a slash at its end, and with no port that a browser would leave out."""
    found = _URL.fullmatch(text.strip())
    if not found or not _ADDRESS.fullmatch(found[2]):
        raise Malformed(
            _("“{text}” is not an address such as https://table.example.org.", text=shorten(text))
        )
    scheme = found[1].lower()
    usual = 443 if scheme == "https" else 80
    place = str(read_address(found[2].lower(), usual)).removesuffix(f":{usual}")
    return f"{scheme}://{place}{found[3]}/"


def url_of(listening: Address) -> str:
    """Where a browser finds it: on the local network, if it listens everywhere."""
    host = next(iter(network_hosts()), Address().host) if listening.is_everywhere else listening.host
    return f"http://{Address(host, listening.port)}/"


def network_hosts() -> list[str]:
    """This machine's addresses, with the likeliest for a phone in the same room first."""
    import ifaddr

    found = [
        (bool(_VIRTUAL.match(adapter.nice_name)), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    usable = [(is_virtual, ip) for is_virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda each: (each[0], not each[1].is_private, not str(each[1]).startswith("192.168.")))
    return [str(ip) for _is_virtual, ip in usable]
