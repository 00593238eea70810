"""Loopback stand-ins for the Anthropic and Ollama protocols, and for a SOCKS5 proxy."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import web

from tests.standins.model import Failure, ModelServer


class _Native(ModelServer):
    """Plays lists of the protocol's own events. `root` is the address without /v1."""

    path: str

    def __init__(self):
        super().__init__()
        self.answers = deque()
        self.app.router.add_post(self.path, self._native)

    @property
    def root(self):
        return self.url.removesuffix("/v1")

    async def _native(self, request):
        self.requests.append(await request.json())
        self.headers.append(request.headers)
        answer = self.answers.popleft() if self.answers else self.says("ok")
        if isinstance(answer, Failure):
            return web.json_response(self.error(answer.message), status=answer.status, headers=answer.headers)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        for event in answer:
            await (event.wait() if isinstance(event, asyncio.Event) else response.write(self.frame(event).encode()))
        return response


class Anthropic(_Native):
    path = "/v1/messages"

    def frame(self, event):
        return f"event: {event['type']}\ndata: {json.dumps(event)}\n\n"

    def error(self, message):
        return {"type": "error", "error": {"type": "api_error", "message": message}}

    def says(self, text):
        return self.message(({"type": "text", "text": ""}, {"type": "text_delta", "text": text}))

    def message(self, *blocks, stop="end_turn"):
        usage = {"input_tokens": 11, "output_tokens": 1}
        start = {"id": "msg_1", "type": "message", "role": "assistant", "content": [], "model": "m", "usage": usage}
        events = [{"type": "message_start", "message": start}]
        for index, (block, *deltas) in enumerate(blocks):
            events.append({"type": "content_block_start", "index": index, "content_block": block})
            events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
            events.append({"type": "content_block_stop", "index": index})
        end = {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 5}}
        return [*events, end, {"type": "message_stop"}]


class Ollama(_Native):
    path = "/api/chat"

    def __init__(self):
        super().__init__()
        self.library = {}  # name -> what /api/show says
        self.shown, self.loaded = [], []
        self.app.router.add_post("/api/generate", self._load)
        self.app.router.add_get("/api/tags", self._tags)
        self.app.router.add_post("/api/show", self._show)

    def frame(self, event):
        return json.dumps(event) + "\n"

    def error(self, message):
        return {"error": message}

    def says(self, *pieces):
        parts = [{"content": piece} if isinstance(piece, str) else {"content": ""} | piece for piece in pieces]
        events = [{"model": "m", "message": {"role": "assistant"} | part, "done": False} for part in parts]
        end = {"done": True, "done_reason": "stop", "prompt_eval_count": 11, "eval_count": 5}
        return [*events, {"model": "m", "message": {"role": "assistant", "content": ""}} | end]

    async def _tags(self, _):
        return web.json_response({"models": [{"name": name} for name in self.library]})

    async def _load(self, request):
        self.loaded.append(await request.json())
        return web.json_response({"done": True, "done_reason": "load"})

    async def _show(self, request):
        self.shown.append(body := await request.json())
        return web.json_response(self.library.get(body.get("model"), {}))


class Hub(ModelServer):
    """Serves one file as Hugging Face does: by a redirect, and in ranges."""

    def __init__(self, data):
        super().__init__()
        self.data, self.ranges = data, []
        self.cuts = deque()  # for each of the next requests, the bytes after which the connection breaks
        self.takes_ranges = True
        self.app.router.add_get("/maker/tiny/resolve/main/tiny.gguf", self._redirect)
        self.app.router.add_get("/blob", self._blob)

    @property
    def root(self):
        return self.url.removesuffix("/v1")

    async def _redirect(self, _):
        raise web.HTTPFound("/blob")

    async def _blob(self, request):
        start, size = request.http_range.start or 0 if self.takes_ranges else 0, len(self.data)
        self.ranges.append(start)
        headers = {"Content-Range": f"bytes {start}-{size - 1}/{size}"} if self.takes_ranges else {}
        response = web.StreamResponse(status=206 if headers else 200, headers=headers)
        response.content_length = size - start
        await response.prepare(request)
        await response.write(self.data[start:][: self.cuts.popleft() if self.cuts else size])
        request.transport.close()
        return response


class Socks:
    """Whatever host is asked for, it connects to that port on loopback."""

    async def __aenter__(self):
        self.seen, self._serving = [], []
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.url = f"socks5://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for task in self._serving:
            task.cancel()
        await asyncio.gather(*self._serving, return_exceptions=True)

    def _accept(self, reader, writer):
        self._serving.append(asyncio.create_task(self._serve(reader, writer)))

    async def _serve(self, reader, writer):
        await reader.readexactly((await reader.readexactly(2))[1])
        writer.write(b"\5\0")
        kind = (await reader.readexactly(4))[3]
        await reader.readexactly({1: 4, 4: 16}.get(kind) or (await reader.readexactly(1))[0])
        self.seen.append(port := int.from_bytes(await reader.readexactly(2)))
        answers, onward = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"\5\0\0\1" + bytes(6))
        await asyncio.gather(self._pipe(reader, onward), self._pipe(answers, writer))

    async def _pipe(self, source, sink):
        try:
            with suppress(OSError):
                while data := await source.read(65536):
                    sink.write(data)
        finally:
            sink.close()
