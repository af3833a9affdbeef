"""Ids and secrets. A secret has at least 128 random bits, so a slow hash of it would add nothing."""

import hashlib
import secrets


def new_id() -> str:
    return secrets.token_hex(8)


def new_secret() -> str:
    return secrets.token_hex(32)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
