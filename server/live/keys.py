"""A secret key makes its holder an owner. Its id may be public, and does not give it away."""

import hashlib
import secrets


def new_key() -> str:
    return secrets.token_urlsafe(18)


def id_of(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:24]
