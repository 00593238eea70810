"""The tools with which a task's agents read and write its artefacts."""

from typing import Annotated

from pydantic import Field

from agent.team import artefacts, tasks
from agent.team.tasks import Task
from agent.turns import Turn
from confirmations.actions import Action
from core.database import Transaction
from core.texts import Refusal, mark
from tools.spec import Context, Effect, Number, Result, tool

Name = Annotated[str, Field(min_length=1, max_length=100)]


def _task(tx: Transaction, ctx: Context) -> Task:
    turn = tx.get(Turn, tx.fetch(Action, ctx.action_id).turn_id)
    if not turn or not (task := tasks.of_turn(tx, turn.root_id or turn.id)) or task.scope != ctx.label.scope:
        raise Refusal("Artefacts belong to a task, and this is none.")
    return task


@tool(effect=Effect.READ, title=mark("Read a task's artefact"), target="name", personal=False)
async def read_artefact(ctx: Context, name: Name, version: Annotated[Number, "else the newest"] = 0) -> Result:
    """Read a text that this task's agents share. A stage's full text has its name, and its tools' data NAME/data."""

    def read(tx: Transaction) -> Result:
        task = _task(tx, ctx)
        if not (found := artefacts.newest(tx, task, name, version)):
            raise Refusal(
                "There is no such artefact. There are: {names}.",
                names=", ".join(dict.fromkeys(artefacts.names(tx, task))),
            )
        return Result.drawn_from(f"[{name}, version {found.version}]\n{found.text}", found.label)

    return await ctx.db.run(read)


@tool(effect=Effect.NOTE, title=mark("Write a task's artefact"), target="name", inert=True, repeatable=True)
async def write_artefact(
    ctx: Context,
    name: Name,
    text: Annotated[str, Field(max_length=artefacts.LONGEST)],
    version: Annotated[Number, "the version that you read, or 0 for a new one"],
) -> str:
    """Save a new version of a text that this task's agents share."""

    def write(tx: Transaction) -> int:
        if len(artefacts.names(tx, task := _task(tx, ctx))) >= artefacts.MOST:
            raise Refusal("This task has {most} versions of artefacts, which is the limit.", most=artefacts.MOST)
        if name.removesuffix("/data") in [stage.name for stage in tasks.stages(tx, task)]:
            raise Refusal("That name is a stage's own result. Use another.")
        return artefacts.write(tx, task, name, text, ctx.label, ctx.key, version)

    return ctx.t("Saved {name} as version {version}.", name=name, version=await ctx.db.run(write))
