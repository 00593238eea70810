"""What a group said while someone was away."""

from datetime import timedelta
from typing import Annotated

from pydantic import Field

from core.chats import Chat
from core.clock import now, stamp
from core.database import Transaction
from core.labels import Label
from core.texts import Refusal, clip, mark
from memory import apps, episodes, recall
from tools.spec import Context, Effect, Result, tool

MOST = 500
Hours = Annotated[float, Field(ge=0, le=24 * 366), "how far back; else since the speaker last wrote here"]


@tool(effect=Effect.READ, title=mark("Read what the group said"), personal=False)
async def catch_up(ctx: Context, hours: Hours = 0) -> Result:
    """Read what the members of this group said to each other, to tell the speaker what they missed."""

    def read(tx: Transaction) -> Result:
        # To write in a group is the one proof of being a member that every platform gives.
        if not ctx.place.group:
            raise Refusal("Ask that in the group itself.")
        if not (days := tx.fetch(Chat, ctx.place.chat_id).keeps_days):
            raise Refusal("I keep nothing of this group's talk. /groupmemory turns that on.")
        since = now() - min(timedelta(days=days), timedelta(hours=hours) or timedelta.max)
        said = list(episodes.between(tx, ctx.label.scope, since, now(), [apps.GROUP], MOST))
        if not hours:
            # Their last few words may be their hello on coming back.
            away = now() - timedelta(minutes=10)
            own = [n for n, each in enumerate(said) if each.sources[:1] == [ctx.person.scope] and each.at < away]
            said = said[own[-1] + 1 :] if own else said
        lines = [f"[{stamp(each.at, ctx.person.tz)}] {each.speaker}: {clip(each.text, 1000)}" for each in said]
        if len(said) == MOST:
            lines.insert(0, f"[Only the newest {MOST} messages. Use recall for older ones.]")
        label = Label(ctx.label.scope).joined(*(recall.label_for(ctx.person, each) for each in said))
        return Result.drawn_from("\n".join(lines) or ctx.t("Nothing was found."), label)

    return await ctx.db.run(read)
