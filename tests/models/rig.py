"""A gateway on a real database, and an environment in which no real provider can be reached."""

import os
import socket
from collections.abc import Collection, Sequence
from typing import Any

import pytest
from sqlmodel import select

from core.db.database import Database, Transaction
from core.home import Home
from core.labels import Label
from core.people import Person
from core.settings import Settings
from models.gateway import CallInfo, ModelGateway
from models.ledger import ModelCall
from models.messages import assistant_message
from models.types import Json, ModelAnswer, Prompt

HI = [{"role": "user", "content": "hi"}]
TOOLS = [{"type": "function", "function": {"name": "write_file", "parameters": {"type": "object", "properties": {}}}}]


def isolate(monkeypatch: pytest.MonkeyPatch) -> list[object]:
    """Gives the list of stray connections, which are refused: any to a port that this test has not bound."""
    for name in list(os.environ):
        if name.upper().endswith(("_API_KEY", "_API_BASE", "_BASE_URL", "_PROXY", "_TOKEN", "OLLAMA_HOST")):
            monkeypatch.delenv(name)
    monkeypatch.setattr("models.client.BACKOFF", (0, 0))
    monkeypatch.setattr("models.stream.INTERVAL", 0)
    bind, connect = socket.socket.bind, socket.socket.connect
    own, strays = set(), []

    def noted_bind(sock, address):
        bind(sock, address)
        own.add(sock.getsockname())

    def checked_connect(sock, address):
        if address not in own:
            strays.append(address)
            raise ConnectionRefusedError(address)
        connect(sock, address)

    monkeypatch.setattr(socket.socket, "bind", noted_bind)
    monkeypatch.setattr(socket.socket, "connect", checked_connect)
    return strays


def unanswered_url(held: socket.socket) -> str:
    """The port is ours for as long as the socket is held, and nothing listens on it."""
    held.bind(("127.0.0.1", 0))
    return f"http://127.0.0.1:{held.getsockname()[1]}"


def table(url: str, **more: Any) -> Json:
    return {"model": "openai/scripted", "api_base": url, "api_key": "sk-secret-key", "tier": "cloud"} | more


def after(answer: ModelAnswer) -> list[Json]:
    """The history once this answer's calls have run."""
    results = [{"role": "tool", "tool_call_id": made.id, "content": "done"} for made in answer.calls]
    return [*HI, assistant_message(answer.text, answer.calls, answer.replay), *results]


class Rig:
    def __init__(self, home: Home, settings: Json) -> None:
        home.make_private()
        self.db = Database(home, Settings.model_validate(settings))
        self.gateway = ModelGateway(self.db)
        self.previews: list[str] = []
        self.person: Person

    async def join(self, zone: str = "UTC") -> Person:
        self.person = await self.db.run(Transaction.insert, Person(zone=zone))
        return self.person

    def info(self, *, private: bool = False) -> CallInfo:
        return CallInfo(self.person, "chat", Label(self.person.scope, private=private), turn_id=7)

    async def ask(
        self, messages: Sequence[Json] = HI, *, private: bool = False, names: Collection[str] = ("write_file",)
    ) -> ModelAnswer:
        info = self.info(private=private)
        return await self.gateway.ask(info, lambda _: Prompt(messages, TOOLS), self.previews.append, names)

    async def ledger(self) -> Sequence[ModelCall]:
        return await self.db.run(lambda tx: tx.exec(select(ModelCall)).all())

    async def outcomes(self) -> list[str]:
        return [row.outcome for row in await self.ledger()]
