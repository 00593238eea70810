import secrets
import socket
from contextlib import suppress


def free_port() -> int:
    """For a server that binds it later. It is below the ports that the system hands out to others meanwhile."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", 12_000 + secrets.randbelow(20_000))) as probe:
            return probe.getsockname()[1]
