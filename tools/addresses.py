"""Which addresses a tool may connect to: none in the owner's own network, unless `web.allow` names it."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from core.settings import Settings
from core.texts import Refusal, clip


async def resolve(settings: Settings, host: str, *, trusted: bool = False) -> list[str]:
    """A host's addresses. Connect to one of these, since the name may resolve otherwise next time.

    `trusted` is for a host that the owner typed for an account of their own.
    """
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise Refusal("There is no host {host}, or the network is down.", host=clip(host, 100)) from None
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not trusted and not all(is_open(settings, host, ip_address(address)) for address in addresses):
        raise Refusal("{host} is a private address. The owner can allow it under web.allow.", host=clip(host, 100))
    return addresses


def is_open(settings: Settings, host: str, address: IPv4Address | IPv6Address) -> bool:
    address = getattr(address, "ipv4_mapped", None) or address
    for allowed in settings.web.allow:
        with suppress(ValueError):
            if address in ip_network(allowed, strict=False):
                return True
        if allowed.casefold() == host.casefold():
            return True
    return address.is_global and not address.is_multicast
