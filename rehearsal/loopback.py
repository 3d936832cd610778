"""Makes AWS's host names lead to the emulator, so the templates keep their real addresses.

After `confine` a process can reach nothing else. The CDK and AWS command lines don't call it, and
are pointed at the emulator by `AWS_ENDPOINT_URL`.
"""

import os
import socket
import sys
from typing import Any
from urllib.parse import urlsplit

HOST = "127.0.0.1"
_OWN_NAMES = (HOST, "::1", "localhost")
_AWS_DOMAINS = (".amazonaws.com", ".amazoncognito.com", ".cloudfront.net")


def confine() -> None:
    look_up = socket.getaddrinfo

    def look_up_here(host: str, port: Any, *rest: Any, **options: Any) -> Any:
        return look_up(*destination(host, port), *rest, **options)

    socket.getaddrinfo = look_up_here  # type: ignore[assignment]
    sys.addaudithook(refuse_other_addresses)


def destination(host: str, port: Any) -> tuple[str, Any]:
    if host in _OWN_NAMES:
        return host, port
    if host.endswith(_AWS_DOMAINS):
        return HOST, urlsplit(os.environ["AWS_ENDPOINT_URL"]).port
    raise PermissionError(f"the rehearsal stays on loopback, so it won't look up {host}")


def refuse_other_addresses(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("socket.bind", "socket.connect", "socket.sendto"):
        _, address = arguments
        if isinstance(address, tuple) and address[0] not in _OWN_NAMES:
            raise PermissionError(f"the rehearsal stays on loopback, so no {event} to {address}")
