"""A button's value. A press does not say in what kind of chat or in which thread it was made, so the value does."""

import hmac

from bot.feishu.api import Json, packed
from core.messages import Address, Payload


class Seals:
    """A value comes back from the presser's device, so its place is sealed against a change."""

    def __init__(self, secret: str) -> None:
        self._key = secret.encode()

    def value(self, payload: Payload, to: Address) -> Json:
        return {"do": payload.pack(), "seal": self._seal(to)} | ({"topic": to.topic} if to.topic else {})

    def place(self, value: Json, chat: str, presser: str) -> Address | None:
        """The group in which it was pressed or the presser's own chat, if the button was made for that."""
        topic, seal = str(value.get("topic", "")), str(value.get("seal", "")).encode(errors="replace")
        places = Address(chat=chat, topic=topic, group=True), Address(chat=presser, topic=topic)
        return next((place for place in places if hmac.compare_digest(self._seal(place).encode(), seal)), None)

    def _seal(self, to: Address) -> str:
        place = packed(["button", to.chat, to.topic, to.group]).encode(errors="replace")
        return hmac.digest(self._key, place, "sha256")[:12].hex()
