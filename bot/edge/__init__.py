"""`nodbot edge`: a worker for a stronger machine. It has no database and no keys, and writes nothing down."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import click

from bot import http, logs
from bot.edge.border import Border
from bot.edge.work import Worker
from bot.first_run import built_in
from core import config
from core.home import Home
from core.settings import Settings
from core.texts import Translator


def run(home: Home, t: Translator, trusted: Sequence[str], host: str, port: int) -> None:
    border = Border(trusted)
    settings = config.load(home.config, t) if home.config.exists() else Settings()
    logs.start(settings, debug=False, file=None)
    built_in.fetch_missing(settings, t)
    worker = Worker(settings, border)
    click.echo(t("This worker offers: {jobs}. Ctrl-C stops it.", jobs=", ".join(worker.offers()) or "–"))
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(worker, host, port))


async def _serve(worker: Worker, host: str, port: int) -> None:
    try:
        await http.listen(worker.routes(), host, port, "--port / --host")
    finally:
        await worker.close()
