"""Which addresses a tool may connect to: none in the owner's own network, unless `web.allow` names it.

Every connection of a tool starts with `resolve`. For HTTP, `tools.guarded.client` sees to that.
"""

import asyncio
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

from core.settings import Settings
from core.texts import Refusal, clip, mark
from models.network import LOCAL_SUFFIXES
from tools import standing

Address = IPv4Address | IPv6Address
# A proxy such as Clash answers every look-up with one of these, and finds the real address later.
_STAND_INS = ip_network("198.18.0.0/15"), ip_network("fdfe:dcba:9876::/48"), ip_network("fc00::/18")
# Some versions of Python call these global. The last is Azure's host agent.
_ALSO_PRIVATE = ip_network("192.0.0.0/24"), ip_network("192.88.99.0/24"), ip_network("168.63.129.16/32")
_NAT64, _IPV6_INTERNET = IPv6Network("64:ff9b::/96"), IPv6Network("2000::/3")


class UnknownHost(Refusal):
    """This machine cannot look the name up. A proxy may."""


async def resolve(settings: Settings, host: str, *, trusted: bool = False, tls: bool = False) -> list[str]:
    """A host's addresses. Connect to one of these, since the name may resolve otherwise next time.

    `trusted` is for a host that the owner typed for an account of their own. `tls` says that the caller will check
    the host's certificate, which then vouches for a name whose real address a proxy hides.
    """
    if settings.offline:
        raise standing.offline()
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, ValueError):
        raise UnknownHost(mark("There is no host {host}, or the network is down."), host=clip(host, 100)) from None
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    for address in () if trusted else map(ip_address, addresses):
        if _is_allowed(settings, host, address):
            continue
        if is_stand_in(address) and is_public_name(host):
            if not tls:
                raise hidden(host)
        elif not is_public(address) or await asyncio.to_thread(_is_next_door, address):
            raise Refusal("{host} is a private address. The owner can allow it under web.allow.", host=clip(host, 100))
    return addresses


def hidden(host: str) -> Refusal:
    return Refusal(
        "The proxy hides the address of {host}, so I can reach it only with encryption (https).", host=clip(host, 100)
    )


def is_public(address: Address) -> bool:
    address = _unwrapped(address)
    if address.version == 6 and address not in _IPV6_INTERNET:
        return False
    return address.is_global and not address.is_multicast and not any(address in each for each in _ALSO_PRIVATE)


def is_stand_in(address: Address) -> bool:
    return any(address in each for each in _STAND_INS)


def is_public_name(host: str) -> bool:
    """It is spelt as a name on the internet: no address in any notation, and no name of a home or an office."""
    name = host.casefold().removesuffix(".")
    is_local = name.endswith((*LOCAL_SUFFIXES, ".localhost", ".localdomain", ".home", ".corp"))
    return not is_local and bool(re.fullmatch(r"([\w-]+\.)+[^\W\d_][\w-]*", name))


def _is_allowed(settings: Settings, host: str, address: Address) -> bool:
    for allowed in settings.web.allow:
        with suppress(ValueError):
            if _unwrapped(address) in ip_network(allowed, strict=False):
                return True
        if allowed.casefold() == host.casefold().removesuffix("."):
            return True
    return False


def _unwrapped(address: Address) -> Address:
    """The IPv4 address that an IPv6 one leads to, if any."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def _is_next_door(address: Address) -> bool:
    """This machine may have a public address, and with IPv6 so has every device in the house."""
    import psutil

    address = _unwrapped(address)
    family, prefix = (socket.AF_INET, 32) if address.version == 4 else (socket.AF_INET6, 64)
    try:
        own = [each.address for card in psutil.net_if_addrs().values() for each in card if each.family == family]
    except OSError:  # a service may be barred from asking
        return False
    return any(address in ip_network((each.partition("%")[0], prefix), strict=False) for each in own)
