"""`nodbot connect`: an account is connected with no chat platform to see its password."""

import asyncio
import sys
from typing import Any

import click

from bot.apps import toolbox_of
from bot.visiting import visit
from confirmations import audit
from confirmations.audit import Kind
from core.database import Database
from core.home import Home
from core.people import Person
from core.texts import Translator
from models.door import Door
from tools import connecting, standing
from tools.connections import Attempt, Service


def connect_owner(home: Home, t: Translator, name: str) -> None:
    async def tell(text: str) -> None:
        click.echo(text)

    async def work(db: Database, owner: Person) -> None:
        service = connecting.named(apps := toolbox_of(Door(db)).apps, name)
        if connecting.is_barred(db.settings, apps, service):
            raise standing.offline()
        click.echo(await connecting.connect(service, Attempt(db, owner, _ask(service, t), tell)))
        await db.run(lambda tx: audit.record(tx, owner.id, Kind.DONE, "connect_account", target=service.name))

    asyncio.run(visit(home, t, work))


def _ask(service: Service[Any], t: Translator) -> str:
    if not service.guide:
        return ""
    if not sys.stdin.isatty():
        return sys.stdin.read().strip().lstrip("\ufeff")
    click.echo(t.known(service.guide))
    return str(click.prompt(t("On one line (hidden)") if service.secret else ">", hide_input=service.secret))
