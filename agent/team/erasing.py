"""What forgetting does to a task: it ends, and its rows lose their words."""

from collections.abc import Sequence

from agent.team import conducting, status
from agent.team.artefacts import Artefact
from agent.team.memos import Memo
from agent.team.tasks import Course, Part, Stage, Task
from core import outbox
from core.database import Transaction
from core.texts import FORGOTTEN


def erase(tx: Transaction, tasks: Sequence[Task], stages: Sequence[Stage], texts: Sequence[Memo | Artefact]) -> None:
    for task in tasks:
        task.title, task.inputs = FORGOTTEN, {}
    for stage in stages:
        if stage.part == Part.CONTEST:
            outbox.amend(tx, f"contest:{stage.id}", outbox.blank)
    for number in {*(task.id for task in tasks), *(stage.task_id for stage in stages), *(row.task_id for row in texts)}:
        task = tx.fetch(Task, number)
        outbox.amend(tx, task.about, outbox.blank)
        if not task.ended:
            conducting.close(tx, task, Course.CANCELLED)
        status.show(tx, task)
    for stage in stages:
        stage.plan, stage.result = {}, {}
    for row in texts:
        if isinstance(row, Memo):
            row.text = FORGOTTEN
        else:
            tx.delete(row)
