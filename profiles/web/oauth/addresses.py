"""The addresses that an app chooses: where the person's answer goes, and where its metadata is.

A client id may be the HTTPS address of its metadata, of up to 100 characters. That document has 2 kB and one second,
and is kept an hour. It is fetched only for someone signed in, three times a minute, from public addresses, with no
redirect.
"""

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import SplitResult, urlsplit

from django.utils.translation import gettext as _

from profiles.errors import Invalid

LOOPBACK = ("localhost", "127.0.0.1", "::1")
BROWSERS_OWN = ("about", "blob", "data", "file", "filesystem", "ftp", "javascript", "vbscript", "ws", "wss")
# With a user, a backslash or an escape in it, a browser and Python may each see another host.
PLAIN_HOST = re.compile(r"([a-z0-9._-]+|\[[0-9a-f:]+\])(:\d+)?", re.ASCII | re.IGNORECASE)
NAT64 = ip_network("64:ff9b::/96")


@dataclass(frozen=True)
class Destination:
    """A host, or else the scheme of a program's own links."""

    host: str = ""
    scheme: str = ""


def destination_of(redirect_uri: str) -> Destination:
    """Where a browser that is sent to this address ends up. Of all that an app says of itself, only this is sure."""
    parts = urlsplit(redirect_uri)
    if redirect_uri.isascii() and redirect_uri.isprintable() and not parts.fragment:
        if parts.scheme not in ("", "http", "https", *BROWSERS_OWN):
            return Destination(scheme=f"{parts.scheme}:")
        if parts.hostname and PLAIN_HOST.fullmatch(parts.netloc):
            if parts.scheme in ("http", "https") and parts.hostname in LOOPBACK:
                return Destination("localhost")
            if parts.scheme == "https":
                return Destination(parts.hostname)
    raise Invalid(
        "redirect_uris", _("A redirect address must be HTTPS, on localhost, or in a scheme of the app's own.")
    )


def is_public(url: SplitResult) -> bool:
    """Whether every address of its host is on the open internet."""
    if not PLAIN_HOST.fullmatch(url.netloc):
        return False
    try:
        found = socket.getaddrinfo(url.hostname, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return False
    return all(_is_global(str(place[0])) for *_kind, place in found)


def _is_global(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):  # which may only wrap an IPv4 one
        wrapped = ip_address(address.packed[-4:]) if address in NAT64 else address.ipv4_mapped or address.sixtofour
        address = wrapped or address
    return address.is_global and not address.is_multicast
