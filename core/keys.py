"""The installation's keys: one signs capabilities and the audit log, one encrypts queued messages."""

import json
import secrets
from dataclasses import dataclass
from typing import Self

from nacl.secret import Aead
from nacl.signing import SigningKey

from core.home import Home, write_whole
from core.texts import Refusal


@dataclass(frozen=True, repr=False)
class Keys:
    signing: SigningKey
    box: Aead

    @classmethod
    def load(cls, home: Home, needed: bool = False) -> Self:
        if not home.keys.exists():
            if needed or home.database.exists():
                raise Refusal("{path} is missing, and the database needs it. Put it back.", path=home.keys)
            write_whole(home.keys, json.dumps({name: secrets.token_hex(32) for name in ("signing", "box")}).encode())
        try:
            stored = json.loads(home.keys.read_bytes())
            return cls(SigningKey(bytes.fromhex(stored["signing"])), Aead(bytes.fromhex(stored["box"])))
        except (ValueError, KeyError, TypeError):
            raise Refusal("{path} is damaged. Put back a good copy.", path=home.keys) from None

    def seal(self, text: str) -> bytes:
        return bytes(self.box.encrypt(text.encode()))

    def unseal(self, sealed: bytes) -> bytes:
        return self.box.decrypt(sealed)
