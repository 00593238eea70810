"""A signed statement that one action may run now: an EdDSA JWT that says who, why, where and what."""

import base64
import hashlib
import json
from typing import Any

from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey, VerifyKey
from pydantic import BaseModel

from confirmations.actions import Action
from core.clock import now
from core.texts import Refusal

LASTS, LEEWAY = 30 * 60, 60
_HEADER = b'{"alg":"EdDSA","typ":"JWT"}'


class Capability(BaseModel, frozen=True):
    jti: str  # the action
    sub: str  # the person
    why: str
    note: str
    where: str
    tool: str
    args: str  # their hash
    undo: bool
    iat: int
    exp: int


def mint(key: SigningKey, action: Action) -> str:
    issued = int(now().timestamp())
    claims = Capability(
        jti=str(action.id), sub=str(action.person_id), why=action.purpose, note=action.note,
        where=action.place.context, tool=action.tool, args=fingerprint(action.arguments),
        undo=action.undoes is not None, iat=issued, exp=issued + LASTS,
    )  # fmt: skip
    signed = f"{_encode(_HEADER)}.{_encode(claims.model_dump_json().encode())}"
    return f"{signed}.{_encode(key.sign(signed.encode()).signature)}"


def read(key: VerifyKey, token: str) -> Capability:
    """The claims of a token that is ours and in date."""
    try:
        header, claims, signature = token.split(".")
        key.verify(f"{header}.{claims}".encode(), _decode(signature))
        capability = Capability.model_validate_json(_decode(claims))
    except (BadSignatureError, ValueError):
        raise Refusal("The permission for this action is not genuine.") from None
    if not capability.iat - LEEWAY <= now().timestamp() <= capability.exp + LEEWAY:
        raise Refusal("The permission for this action has expired.")
    return capability


def fingerprint(arguments: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(arguments, sort_keys=True).encode()).hexdigest()


def _encode(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def _decode(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "=" * (-len(text) % 4))
