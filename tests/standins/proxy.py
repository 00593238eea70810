"""An HTTP proxy on loopback that records what passes, and forwards only to loopback."""

import asyncio
from contextlib import suppress
from typing import Any, Self
from urllib.parse import urlsplit

LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Proxy:
    def __init__(self) -> None:
        self.url = ""
        self.seen: list[str] = []  # such as "POST http://127.0.0.1:8000/v1/models" or "CONNECT 127.0.0.1:8443"
        self._serving: set[asyncio.Task[Any]] = set()

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        for task in self._serving:
            task.cancel()
        await asyncio.gather(*self._serving, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        task = asyncio.create_task(self._serve(reader, writer))
        task.add_done_callback(lambda _: writer.close())
        self._serving.add(task)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.IncompleteReadError):
            first, *headers = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
            verb, target, version = first.split()
            self.seen.append(f"{verb} {target}")
            url = urlsplit(f"//{target}" if verb == "CONNECT" else target)
            if url.hostname not in LOOPBACK:
                writer.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
                return
            answers, onward = await asyncio.open_connection(url.hostname, url.port or 80)
            if verb == "CONNECT":
                writer.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
            else:
                # One request a connection, so that each is seen without parsing bodies.
                kept = [line for line in headers if not line.lower().startswith(("proxy-", "connection:"))]
                path = url._replace(scheme="", netloc="").geturl() or "/"
                head = [f"{verb} {path} {version}", *kept, "Connection: close", "", ""]
                onward.write("\r\n".join(head).encode("latin-1"))
            await asyncio.gather(_pipe(reader, onward), _pipe(answers, writer))


async def _pipe(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    try:
        with suppress(OSError):
            while data := await source.read(65536):
                sink.write(data)
                await sink.drain()
    finally:
        sink.close()
