"""A chat with nobody behind it, in which each card is approved."""

import asyncio
import secrets
from collections.abc import AsyncIterator

from core.channel import Accept, Draft, Rejected, Sent, Webhook
from core.clock import now
from core.messages import Address, Attachment, Incoming, Outgoing, Press, Sender

NAME = "Sam"


class Approver:
    name = "eval"
    webhook: Webhook | None = None

    def __init__(self) -> None:
        self.listening = asyncio.Event()

    async def listen(self, accept: Accept) -> None:
        self._accept = accept
        self.listening.set()
        await asyncio.Future()

    async def say(self, account: str, text: str) -> None:
        await self._accept([self._event(account).model_copy(update={"text": text})])

    async def send(self, to: Address, message: Outgoing, key: str, skip: int) -> AsyncIterator[Sent]:
        for button in (button for row in message.buttons for button in row if button.payload.verb == "approve"):
            press = Press(id=key, payload=button.payload)
            await self._accept([self._event(to.chat).model_copy(update={"message": key, "press": press})])
        yield Sent(key, last=True)

    def _event(self, account: str) -> Incoming:
        """An account is named after its task, whose name starts with its language."""
        sender, key = Sender(account=account, name=NAME, language=account[:2]), secrets.token_hex(8)
        return Incoming(channel=self.name, id=key, message=key, at=now(), address=Address(chat=account), sender=sender)

    async def complete(self, incoming: Incoming) -> Incoming:
        return incoming

    async def edit(self, to: Address, sent: str, message: Outgoing) -> None:
        pass

    async def delete(self, to: Address, message: str) -> None:
        pass

    async def open_topic(self, to: Address, title: str, key: str) -> str:
        raise Rejected("there are no topics here")

    async def acknowledge(self, press: Press, text: str) -> None:
        pass

    async def show_progress(self, to: Address, draft: Draft) -> None:
        pass

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        raise Rejected("there are no attachments here")

    def join_link(self, code: str) -> None:
        return None

    async def close(self) -> None:
        pass
