"""The whole program on the test's loop, between a Telegram server and a model server."""

import asyncio
import json
import sqlite3
from contextlib import AsyncExitStack, closing

from bot import app
from bot.channels import parse_settings
from bot.channels.telegram.channel import TelegramChannel
from bot.process import menus
from core import background
from core.home import Home
from core.i18n import Translator
from tests.servers import postgres_rows, postgres_tables_with
from tests.standins.model import ModelServer, call
from tests.standins.telegram import ALICE, BOB, TOKEN

STRANGER = 6666


def write(path="a.txt", content="x", append=True):
    return call("write_file", path=path, content=content, append=append)


class Chat:
    """Alice owns the bot and Bob is a member. Each act waits until the bot has nothing more to do."""

    def __init__(self, path, tg, model):
        self.home, self.tg, self.model = Home(path), tg, model
        self.upkeep = model.upkeep = ModelServer()
        self.apps = []
        self.config = {
            "owner": f"telegram:{ALICE}",
            "members": [f"telegram:{BOB}"],
            "timezone": "Asia/Shanghai",
            "telegram": {"token": TOKEN, "api_base": tg.url},
            "models": {"main": {"model": "openai/scripted", "api_base": model.url, "tier": "device"}},
        }
        self._stack = None

    async def start(self):
        settings, self._stack = parse_settings(self.config, Translator()), AsyncExitStack()
        self.home.make_private()
        channel = TelegramChannel(settings.telegram, menus())
        self.bot = await self._stack.enter_async_context(app.opened(self.home, settings, [channel], self.apps))
        self._serving = asyncio.create_task(self.bot.serve(asyncio.Event()))
        await channel.connected.wait()

    async def crash(self):
        """Stop wherever the program stands, with no grace."""
        if self._stack:
            self._serving.cancel()
            await asyncio.gather(self._serving, return_exceptions=True)
            await self._stack.aclose()
            self._stack = None

    async def restart(self, *apps, **settings):
        await self.crash()
        self.apps += apps
        self.config = {name: value for name, value in (self.config | settings).items() if value is not None}
        await self.start()
        await self.idle()

    async def idle(self):
        await self.tg.until(lambda: not self.tg.updates, "the bot takes every update")
        await self.bot.idle()

    async def act(self, deed):
        """Do something, and return the bot's last new message, if any."""
        since = len(self.tg.messages)
        deed()
        await self.idle()
        self.new = [message for message in self.tg.messages[since:] if not message.deleted]
        if self.config.get("database") and len({message.chat for message in self.new}) > 1:
            # On PostgreSQL the chats are served side by side, so go by the order in which the messages were queued.
            queued = dict(self.sql("SELECT message, id FROM letter WHERE NOT is_edit"))
            self.new.sort(key=lambda message: queued.get(str(message.id), 0))
        return self.new[-1] if self.new else None

    async def say(self, text, user=ALICE, **where):
        named = f"@nod_test_bot {text}" if where.get("chat") else text
        return await self.act(lambda: self.tg.say(user, named, **where))

    async def press(self, message, word="", user=ALICE, **data):
        return await self.act(lambda: self.tg.press(user, message, word, **data))

    async def upload(self, name, data, caption=None, user=ALICE):
        return await self.act(lambda: self.tg.upload(user, name, data, caption))

    async def propose(self, *calls, **where):
        """Have the model make these calls in one step, and return the card."""
        self.model.plays(list(calls) or write())
        return await self.say("see to it", **where)

    async def approve(self, *calls, word="Approve"):
        card = await self.propose(*calls)
        await self.press(card, word)
        return card

    async def result_of(self, made, **where):
        """What the model is told about a call that needs no button."""
        await self.propose(made, **where)
        return self.told()

    def after_outside_text(self):
        """Whether the newest call was made with outside text in its conversation."""
        return self.sql("SELECT outside FROM action ORDER BY id DESC LIMIT 1") == [(1,)]

    def told(self):
        last = self.model.requests[-1]["messages"][-1]
        assert last["role"] == "tool", last
        return last["content"]

    async def tick(self):
        """Have the timer look at the clock now, as it does every few seconds."""
        since = len(self.tg.messages)
        await self.bot.db.run(lambda tx: tx.signal(background.RESET))
        for _ in range(8):  # the database thread is a queue, so the timer's duties pass between these
            await self.bot.db.run(lambda tx: None)
        await self.idle()
        return self.tg.messages[since:]

    def folder(self, user=ALICE):
        [(person,)] = self.sql("SELECT person_id FROM account WHERE address = ?", str(user))
        folder = self.home.people / str(person) / "files"
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def file(self, name, user=ALICE):
        path = self.folder(user) / name
        return path.read_text(encoding="utf-8") if path.exists() else None

    def sql(self, statement, *values):
        if url := self.config.get("database"):
            return postgres_rows(url, statement, *values)
        with closing(sqlite3.connect(self.home.database)) as db, db:
            return db.execute(statement, values).fetchall()

    def newest(self):
        """The last user message of the last turn's request."""
        return next(m["content"] for m in reversed(self.model.requests[-1]["messages"]) if m["role"] == "user")

    def seen(self):
        """All of the last turn's request."""
        return json.dumps(self.model.requests[-1]["messages"], ensure_ascii=False)

    def holders(self, words):
        """The files of the home, and the tables on a server, that hold these words, in the clear or encrypted."""
        found = [
            path.name for path in self.home.path.rglob("*") if path.is_file() and words.encode() in path.read_bytes()
        ]
        if url := self.config.get("database"):
            found += postgres_tables_with(url, words)
        for table, column in ("event", "payload"), ("letter", "payload"), ("letter", "shown"), ("approval", "card"):
            sealed = self.sql(f"SELECT {column} FROM {table} WHERE {column} IS NOT NULL")
            found += [f"{table}.{column}" for (row,) in sealed if words.encode() in self.bot.db.keys.unseal(row)]
        return found
