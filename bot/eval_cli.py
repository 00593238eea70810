"""`nodbot eval`."""

import click


@click.command("eval")
def evaluate() -> None:
    """Try a model on everyday tasks."""
