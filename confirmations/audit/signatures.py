"""The hashes and signatures of the audit log."""

import hashlib

from nacl.exceptions import BadSignatureError

from core.crypto import Keys


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def sign(keys: Keys, statement: str) -> str:
    return keys.signing.sign(statement.encode()).signature.hex()


def is_signed(keys: Keys, statement: str, signature: str) -> bool:
    try:
        keys.signing.verify_key.verify(statement.encode(), bytes.fromhex(signature))
    except (BadSignatureError, ValueError, TypeError):
        return False
    return True
