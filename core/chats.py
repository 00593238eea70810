"""Chats under ids of our own, which outlast a platform's renumbering. Rows are kept for good."""

from sqlmodel import Field, UniqueConstraint, select

from core.database import Row, Transaction
from core.messages import Address


class Chat(Row, table=True):
    __table_args__ = (UniqueConstraint("channel", "address"),)

    channel: str
    address: str
    is_group: bool = False
    title: str = ""
    admitted: bool = Field(default=False, description="whoever addresses the bot in this group becomes a member")

    def at(self, topic: str) -> Address:
        return Address(chat=self.address, topic=topic, group=self.is_group)


def find(tx: Transaction, channel: str, address: str) -> Chat | None:
    return tx.exec(select(Chat).where(Chat.channel == channel, Chat.address == address)).first()


def ensure(tx: Transaction, channel: str, address: Address, title: str = "") -> Chat:
    chat = find(tx, channel, address.chat) or tx.insert(
        Chat(channel=channel, address=address.chat, is_group=address.group)
    )
    chat.title = title or chat.title
    return chat


def move(tx: Transaction, chat: Chat, address: str) -> None:
    """Follow a group to its new id, with its history, grants and reminders."""
    if (newcomer := find(tx, chat.channel, address)) and newcomer is not chat:
        # A message from the new id came first. Swapped, that row reaches the group through the old id's redirect.
        old, newcomer.address = chat.address, ""
        tx.flush()
        chat.address = address
        tx.flush()
        newcomer.address = old
    chat.address = address
