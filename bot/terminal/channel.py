"""The terminal as a channel: one direct chat, with the same agent and the same cards."""

import asyncio
import re
import secrets
import sys
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import click

from bot.terminal.attaching import attached
from bot.terminal.screen import Screen, printable
from core.channel import Accept, Draft, Rejected, Sent, Webhook
from core.clock import now
from core.home import Home, write_whole
from core.messages import Address, Attachment, Incoming, Outgoing, Press, Sender
from core.texts import Refusal, Translator, storable


class TerminalChannel:
    name = "terminal"
    webhook: Webhook | None = None

    def __init__(self, home: Home, t: Translator) -> None:
        self._home, self._t, self._screen = home, t, Screen(home.path / "last-button")
        self._prompting = False

    def attach(self, account: str, settled: Callable[[], Awaitable[None]], greet: bool) -> None:
        """Say who sits here, and how to wait until the bot has nothing more to do."""
        self._account, self._settled, self._greet = account, settled, greet

    async def listen(self, accept: Accept) -> None:
        t = self._t
        self._screen.say(
            t("Type a message. A button's number presses it, /attach PATH sends a file, and /quit leaves.")
        )
        if self._greet:
            await accept([self._event("/start")])
        while True:
            # At a keyboard, /stop must get through while a turn runs. A script's lines each wait their turn.
            prompting = asyncio.create_task(self._prompt())
            if not sys.stdin.isatty():
                await prompting
            line = await _read_line()
            prompting.cancel()
            self._prompting = False
            if not line or line.strip() in ("/quit", "/exit"):
                return
            if not sys.stdin.isatty():
                self._screen.say(line.strip())
            try:
                await accept([self._event(storable(line.strip()))] if line.strip() else [])
            except Refusal as refusal:
                self._screen.say(refusal.told(t))

    async def _prompt(self) -> None:
        await self._settled()
        self._prompting = True
        click.echo("> ", nl=False)

    def _event(self, line: str) -> Incoming:
        sender = Sender(account=self._account, name="", language=self._t.language)
        event = Incoming(
            channel=self.name,
            id=secrets.token_hex(8),
            at=now(),
            address=Address(chat=self._account),
            sender=sender,
            text=line,
        )
        if pressed := self._screen.pressed(line):
            return event.model_copy(
                update={"text": "", "message": pressed[0], "press": Press(id=event.id, payload=pressed[1])}
            )
        if command := re.fullmatch(r"[/／]attach(?:\s+|$)(.*)", line, re.IGNORECASE | re.DOTALL):
            attachment, caption = attached(command[1])
            return event.model_copy(update={"text": caption, "attachments": (attachment,)})
        return event

    async def complete(self, incoming: Incoming) -> Incoming:
        return incoming

    async def send(self, to: Address, message: Outgoing, key: str, skip: int) -> AsyncIterator[Sent]:
        if self._prompting:
            click.echo("\n")
        if message.document:
            path = self._home.path / "downloads" / key[:8] / message.document.name
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, message.document.data)
            self._screen.say(f"📎 {path}")
        self._screen.show(key, message)
        if self._prompting:
            click.echo("> ", nl=False)
        yield Sent(key, last=True)

    async def edit(self, to: Address, sent: str, message: Outgoing) -> None:
        self._screen.show(sent, message)

    async def delete(self, to: Address, message: str) -> None:
        raise Rejected("a terminal keeps its lines")

    async def open_topic(self, to: Address, title: str, key: str) -> str:
        raise Rejected("a terminal has no topics")

    async def acknowledge(self, press: Press, text: str) -> None:
        await asyncio.sleep(0.1)
        if text and not self._screen.has_just_shown(text):
            self._screen.say(text)

    async def show_progress(self, to: Address, draft: Draft) -> None:
        if sys.stdout.isatty():
            click.secho(printable("…"), dim=True)

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        def read() -> bytes:
            if not (path := Path(attachment.ref)).is_file():
                raise Rejected(self._t("there is no such file"))
            if path.stat().st_size > limit:
                raise Rejected(self._t("it is over the limit of {limit} MB", limit=limit >> 20))
            return path.read_bytes()

        return await asyncio.to_thread(read)

    def join_link(self, code: str) -> None:
        return None

    async def close(self) -> None:
        click.echo()


async def _read_line() -> str:
    """Read on a thread that cannot hold up the exit, since a read cannot be cancelled. Empty at the end."""
    loop, line = asyncio.get_running_loop(), asyncio.Queue[str]()

    def read() -> None:
        try:
            text = sys.stdin.readline()
        except UnicodeDecodeError:
            text = "\n"
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(line.put_nowait, text)

    threading.Thread(target=read, daemon=True).start()
    return await line.get()
