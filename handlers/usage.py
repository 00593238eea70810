"""/usage. It takes a tool's way, since drawing its chart must not hold the database."""

from confirmations import actions
from core.texts import mark
from handlers.request import Request, command


@command("usage", mark("See tokens and money, by day and by task"))
def usage(request: Request, _: str) -> None:
    actions.command(request.tx, request.person, request.aside(), "/usage", "show_usage")
