"""The one cap on a whole chain of agents, counted at its root."""

from math import ceil

from sqlmodel import col, func, select

from agent import checks
from agent.context import TurnContext
from agent.team import tasks
from agent.team.tasks import Stage, Task, TaskState
from agent.turns import LeaseLost, Turn, TurnLease, TurnState
from core.db.database import Database, Transaction
from core.i18n import Refusal
from models.ledger import ModelCall
from tools.registry import ToolRegistry

STAGES_TO_A_CAP = 4  # a workflow's size is set by its file and not by a model, so its cap grows with it


async def chain_budget(registry: ToolRegistry, db: Database, ctx: TurnContext) -> checks.Hold | None:
    """Pause a turn whose chain has spent its cap. Where its task is paused, the turn is held and its lease ends."""
    called = {action.tool for action in ctx.current.actions}
    delegates = called and any(tool.delegates and tool.name in called for tool in registry)
    if not ctx.current.turn.root_id and not delegates:
        return None
    obstacle = await db.run(_obstacle, ctx.lease)
    if isinstance(obstacle, LeaseLost):
        raise obstacle
    return checks.pause(obstacle.told(ctx.person.t)) if obstacle else None


def _obstacle(tx: Transaction, lease: TurnLease) -> Refusal | LeaseLost | None:
    """Return what keeps a turn from its model. LeaseLost is not raised here, which would roll the hold back."""
    turn = lease.check(tx)
    root = tx.fetch(Turn, turn.root_id or turn.id)
    if not (task := tasks.of_turn(tx, root.id)):
        return None
    if task.course == TaskState.PAUSED:
        turn.phase = TurnState.HELD
        return LeaseLost()
    family = select(Turn.id).where((col(Turn.root_id) == root.id) | (col(Turn.id) == root.id))
    spent = select(func.count(), func.coalesce(func.sum(ModelCall.tokens_in + ModelCall.tokens_out), 0))
    calls, tokens = tx.exec(spent.where(col(ModelCall.turn_id).in_(family), ModelCall.at >= root.counted_from)).one()
    limits, caps = tx.settings.limits, _caps(tx, task)
    if calls >= caps * limits.chain_steps:
        return Refusal("The agents stopped after {count} model calls in all.", count=calls)
    if tokens >= caps * limits.chain_tokens:
        return Refusal("The agents stopped after {count} tokens in all.", count=tokens)
    return None


def check_hop(tx: Transaction, task: Task, root: Turn) -> None:
    """Refuse one more question between agents, once the chain has had its share."""
    asked = select(func.count()).where(Stage.task_id == task.id, col(Stage.asker_id).is_not(None))
    if tx.exec(asked.where(Stage.at >= root.counted_from)).one() >= (
        most := _caps(tx, task) * tx.settings.limits.chain_hops
    ):
        raise Refusal(
            "The agents have asked each other {most} times, which is the limit. Answer with what you have.", most=most
        )


def _caps(tx: Transaction, task: Task) -> int:
    if not task.workflow:
        return 1
    planned = select(func.count()).where(Stage.task_id == task.id, col(Stage.asker_id).is_(None))
    return max(ceil(tx.exec(planned).one() / STAGES_TO_A_CAP), 1)
