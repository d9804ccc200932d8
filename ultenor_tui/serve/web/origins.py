"""Any site that is open in a browser on the network can aim a request here. These tell ours from theirs."""

import re
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")


def is_our_host(host: str, url: str) -> bool:
    """Another's name may have been pointed at this machine. An address in figures is nobody else's."""
    if not (found := _HOST.fullmatch(host.lower())):
        return False
    name = found[1] or found[2]
    machine = socket.gethostname().lower()
    own_names = ("localhost", machine, machine.partition(".")[0] + ".local", urlsplit(url).hostname)
    return name in own_names or _is_address(name)


def is_our_origin(origin: str, host: str, url: str) -> bool:
    """A proxy may pass on its own `Host` or the server's, but the page's origin is then that of the links."""
    public = urlsplit(url)
    return origin.lower() in (f"http://{host}".lower(), f"{public.scheme}://{public.netloc}".lower())


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
