"""The signed record that goes with whatever leaves this machine for a model."""

import hashlib
import secrets
from contextvars import ContextVar
from dataclasses import dataclass, field

from nacl.signing import SigningKey

from core import signed
from core.clock import now
from core.signed import Claims

HEADER = "Nodbot-Passport"
LASTS = 600  # seconds


class Passport(Claims, frozen=True):
    jti: str
    iss: str  # the installation's public key
    purpose: str
    sha256: str  # of the request's body


@dataclass
class Issuer:
    """For one errand, which may take several requests."""

    key: SigningKey = field(repr=False)
    purpose: str
    person_id: int | None
    scope: str
    last: str = ""

    def headers(self, body: bytes) -> dict[str, str]:
        issued = int(now().timestamp())
        passport = Passport(
            jti=secrets.token_hex(8),
            iss=self.key.verify_key.encode().hex(),
            purpose=self.purpose,
            sha256=hashlib.sha256(body).hexdigest(),
            iat=issued,
            exp=issued + LASTS,
        )
        self.last = signed.sign(self.key, passport)
        return {HEADER: self.last}


issuer: ContextVar[Issuer | None] = ContextVar("issuer", default=None)


def headers(body: bytes) -> dict[str, str]:
    """For a request that is about to go. One that stays on this machine has none."""
    current = issuer.get()
    return current.headers(body) if current else {}


def id_of(token: str) -> str:
    """Of a passport from our own record, however old."""
    return Passport.model_validate_json(signed.body_of(token)).jti
