"""Files that were posted in a group, and wait for their sender's question.

On some platforms a file can carry no mention, so the question comes as the next message, perhaps after a restart.
"""

import re
from datetime import datetime, timedelta

from sqlmodel import Field, col, delete, select

from core import people
from core.clock import now
from core.db.database import Row, Transaction
from core.db.lifecycle import Lifecycle
from core.labels import Matches
from core.messages import Attachment, Incoming
from core.people import Person

WAITS = timedelta(minutes=3)  # between the times that the platform gives the file and the question
KEPT = timedelta(days=1)  # the question may be delivered late
_COMMAND = re.compile(r"[/／][A-Za-z]\w*(\s|$)")


class WaitingFile(Row, table=True):
    """What is needed to download one such file. Nothing is downloaded unless the question comes."""

    __tablename__ = "waiting_file"
    lifecycle = Lifecycle(kept="until its sender's next words there, or for a day", lock="none")

    sender: str = Field(index=True, description="the account, as in feishu:ou_…")
    place: str = Field(description="the group and the topic")
    sealed: bytes
    at: datetime


def join(tx: Transaction, sender: str, incoming: Incoming) -> Incoming:
    """Return a question with the files that its sender has just posted. Those of a message without words are kept."""
    place = f"{incoming.address.chat} {incoming.address.topic}"
    if not (incoming.text or incoming.addressed):
        for file in incoming.attachments:
            if file.kind != "voice":
                tx.add(
                    WaitingFile(sender=sender, place=place, sealed=tx.keys.seal(file.model_dump_json()), at=incoming.at)
                )
        return incoming
    rows = tx.exec(select(WaitingFile).filter_by(sender=sender, place=place).order_by(col(WaitingFile.id))).all()
    fresh = [row for row in rows if incoming.at - row.at <= WAITS]
    files = tuple(Attachment.model_validate_json(tx.keys.unseal(row.sealed)) for row in fresh)
    for row in rows:
        tx.delete(row)
    if not incoming.addressed or incoming.reply_to or _COMMAND.match(incoming.text):
        return incoming
    return incoming.model_copy(update={"attachments": files + incoming.attachments})


@WaitingFile.lifecycle.when_account_deleted
def _drop_persons(tx: Transaction, person: Person) -> None:
    senders = [account.name for account in people.accounts(tx, person)]
    tx.exec(delete(WaitingFile).where(col(WaitingFile.sender).in_(senders)))


@WaitingFile.lifecycle.before_forgetting
def _drop_matching(tx: Transaction, person: Person, matches: Matches) -> None:
    """Drop the person's files whose names hold the words."""
    for account in people.accounts(tx, person):
        for row in tx.exec(select(WaitingFile).filter_by(sender=account.name)).all():
            if matches(Attachment.model_validate_json(tx.keys.unseal(row.sealed)).name):
                tx.delete(row)


@WaitingFile.lifecycle.when_tidied
def _drop_old(tx: Transaction) -> None:
    tx.exec(delete(WaitingFile).where(col(WaitingFile.at) < now() - KEPT))
