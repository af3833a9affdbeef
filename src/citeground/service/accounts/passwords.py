"""Hash and verify passwords, with argon2id."""

import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from citeground.model.errors import CitegroundError
from citeground.service.database.tokens import new_secret

SHORTEST, LONGEST = 12, 200
_FEWEST_DIFFERENT = 5
_hasher = PasswordHasher()
# Each hash takes 64 MB.
_turns = threading.Semaphore(2)


def hashed(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST or len(set(password)) < _FEWEST_DIFFERENT:
        raise CitegroundError(f"a password needs from {SHORTEST} to {LONGEST} varied characters; a few words will do")
    with _turns:
        return _hasher.hash(_as_bytes(password))


def matches(kept: str | None, password: str) -> bool:
    """It takes as long where there is no such account."""
    kept = kept or _nobody_s()
    try:
        with _turns:
            return _hasher.verify(kept, _as_bytes(password))
    except (VerificationError, InvalidHashError):
        return False


@cache
def _nobody_s() -> str:
    return hashed(new_secret())


def _as_bytes(password: str) -> bytes:
    """Keyboards differ in whether "й" is one character or two."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")
