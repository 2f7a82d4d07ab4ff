"""This machine's addresses, the one that the room is likeliest to reach first.

Adapters can have any name, so they are judged by their settings. No socket is opened.
"""

import socket
from ipaddress import IPv4Interface, IPv4Network
from typing import NamedTuple

import psutil

PROXY_RANGE = IPv4Network("198.18.0.0/15")  # reserved for tests, so proxies borrow it
LONGEST_PREFIX = 29  # a smaller network has no room for a class
# The makers' prefixes of VMware, VirtualBox, Hyper-V, Parallels and Xen.
HYPERVISORS = ("005056", "000c29", "000569", "080027", "00155d", "001c42", "00163e")


class Adapter(NamedTuple):
    interface: IPv4Interface
    hardware: str  # the MAC address in hex digits, or "" if there is none
    point_to_point: bool
    received: int  # bytes


def own_addresses() -> list[str]:
    return [str(adapter.interface.ip) for adapter in sorted(adapters(), key=doubts)]


def doubts(adapter: Adapter) -> tuple[int, ...]:
    """The signs that an adapter does not lead to the room, the gravest first."""
    address, network = adapter.interface.ip, adapter.interface.network
    tunnel = (
        adapter.point_to_point
        or not adapter.hardware.strip("0")
        or network.prefixlen > LONGEST_PREFIX
        or address in PROXY_RANGE
    )
    # A room's router has the first address. Where we have it, we made the network ourselves.
    own_network = address == network.network_address + 1
    made_up = adapter.hardware.startswith(HYPERVISORS)
    return tunnel, address.is_link_local, own_network + made_up, -adapter.received


def adapters() -> list[Adapter]:
    states, traffic = psutil.net_if_stats(), psutil.net_io_counters(pernic=True)
    found = []
    for name, entries in psutil.net_if_addrs().items():
        if name not in states or not states[name].isup:
            continue
        hardware = next((entry.address for entry in entries if entry.family == psutil.AF_LINK), "")
        found += [
            Adapter(
                IPv4Interface(f"{entry.address}/{entry.netmask or 24}"),
                hardware.lower().replace(":", "").replace("-", ""),
                "pointopoint" in states[name].flags,
                traffic[name].bytes_recv if name in traffic else 0,
            )
            for entry in entries
            if entry.family == socket.AF_INET
        ]
    return [adapter for adapter in found if not adapter.interface.ip.is_loopback]
