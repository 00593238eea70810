"""What tools share about spaces: the argument that names one, the card for putting something in one, and the prompt."""

from dataclasses import replace
from typing import Annotated

from sqlmodel import col, select

from core import spaces
from core.db.database import Transaction
from core.db.prepared import Prepared
from core.i18n import Refusal
from core.people import Person, PersonState, Place
from core.spaces import Space
from tools.api import Context, Preview
from tools.storage.folder import prefix_of

SpaceName = Annotated[str, "household, a group's name, or mine; only if the person says whose"]
MOST_NAMED = 20  # of the household, in a request
_HOUSEHOLD_NAMES = Prepared(
    select(Person.name)
    .where(Person.in_household, col(Person.standing).in_((PersonState.OWNER, PersonState.MEMBER)))
    .order_by(col(Person.id))
    .limit(MOST_NAMED + 1)
)


async def card_for(ctx: Context, space: Space, preview: Preview) -> Preview:
    """Return a preview that takes a button every time, and names who will see the result.

    The person is asked again if that changes before they press.
    """
    who = await ctx.db.run(spaces.audience, space, ctx.t)
    if preview.title:
        title = ctx.t("{action}, shared with {who}", action=preview.title, who=who)
    else:
        title = ctx.t("Share with {who}", who=who)
    return replace(preview, title=title, version=f"{preview.version} {space.scope} {who}", leaves=True)


def require_button(ctx: Context) -> None:
    """Refuse to share without a card. An earlier call of the batch may have changed what a name means."""
    if not ctx.approved:
        raise Refusal("Others would see that, so it needs a card. Try it again, by itself.")


def prompt_line(tx: Transaction, person: Person, place: Place) -> str:
    """Return what a model is told of the spaces that a person can use here."""
    described = []
    for space in spaces.open_in(tx, person, place):
        if space.is_household:
            names = _HOUSEHOLD_NAMES.all(tx)
            who = ", ".join(names[:MOST_NAMED])
            if len(names) > MOST_NAMED:
                who += " and others"
        else:
            who = "this group" if space.scope == place.context else "a group"
        described.append(f"“{space.name}” ({who}; folder {prefix_of(space, place)})")
    if not described:
        return ""
    return f"Spaces, whose members share lists, files and remembered facts: {', '.join(described)}."
