"""`nodbot eval`."""

import click

from core.home import Home
from core.texts import terminal_translator


@click.command("eval")
@click.argument("tasks", nargs=-1)
@click.option("--model", metavar="NAME", help="Ask only this model of config.toml. Else all, as they are routed.")
@click.option("--aids/--no-aids", default=None, help="Turn the aids for small models on or off for this run.")
@click.option("--verbose", is_flag=True, help="Show what the model said and called.")
def evaluate(tasks: tuple[str, ...], model: str | None, aids: bool | None, verbose: bool) -> None:
    """Try a model on everyday tasks, in a temporary home. TASKS picks some, such as zh, remind or en-read."""
    import asyncio
    import logging

    from bot import logs
    from bot.evaluation import report
    from bot.first_run import built_in
    from core import config

    t = terminal_translator()
    settings, chosen = report.chosen_models(config.load(Home.find().config, t), model, aids), report.chosen_tasks(tasks)
    logs.start(settings, debug=False, file=None)
    logging.getLogger().handlers[0].setLevel(logging.WARNING if verbose else logging.ERROR)
    built_in.fetch_missing(settings, t)
    asyncio.run(report.report(settings, chosen, t, verbose=verbose))
