"""The hashes and signatures of the audit log."""

import hashlib
from functools import lru_cache
from hmac import compare_digest

from nacl.signing import SigningKey

from core.crypto import Keys


def sha256(text: str) -> str:
    """Return a text's hash, in hex."""
    return hashlib.sha256(text.encode()).hexdigest()


def sign(keys: Keys, statement: str) -> str:
    """Return a statement's Ed25519 signature, in hex."""
    return _ed25519(keys.signing, statement)


@lru_cache(maxsize=8)  # the heads' file is checked twice for each entry, and was mostly signed a moment ago
def _ed25519(key: SigningKey, statement: str) -> str:
    return key.sign(statement.encode()).signature.hex()


def keyed_hash(keys: Keys, statement: str) -> str:
    """Return a statement's BLAKE2b under the signing key, in hex. It is a far quicker proof than a signature."""
    return hashlib.blake2b(
        statement.encode(), key=bytes(keys.signing), person=b"nodbot audit", digest_size=32
    ).hexdigest()


def is_signed(keys: Keys, statement: str, signature: object) -> bool:
    """Return whether this is the statement's signature or its keyed hash.

    Ed25519 always gives the same signature, and signing again takes under half the time of verifying.
    """
    given = str(signature).encode(errors="replace")
    return any(compare_digest(given, prove(keys, statement).encode()) for prove in (keyed_hash, sign))
