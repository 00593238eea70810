"""`nodbot memory`. The work is in `remembering`, which is imported on use so that other commands start quickly."""

from pathlib import Path

import click

from core.home import Home
from core.texts import terminal_translator


@click.group()
def memory() -> None:
    """The owner's memory. Works while the bot runs."""


@memory.command("import")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
def import_(path: Path) -> None:
    """Add a file of JSON Lines (id, at, speaker, text), or a folder of Markdown memory. Nothing is added twice."""
    from bot.remembering import import_from

    import_from(Home.find(), terminal_translator(), path)


@memory.command()
@click.argument("query", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print a line with a JSON array of hits for each query.")
@click.option("--limit", type=click.IntRange(1, 1000), default=10, show_default=True, help="Hits for each query.")
def search(query: tuple[str, ...], as_json: bool, limit: int) -> None:
    """Search, archive and all. With no query, each line of standard input is one."""
    from bot.remembering import search_for

    queries = [" ".join(query)] if query else click.open_file("-", encoding="utf-8", errors="replace")
    search_for(Home.find(), terminal_translator(), queries, limit, as_json)
