"""Links, seat tokens, and the one secret from which a table's shuffles come."""

import hmac
from hashlib import sha256
from secrets import token_hex, token_urlsafe


def new_link() -> str:
    return token_urlsafe(16)


def evening_link(group_link: str, evening: int) -> str:
    """A group has its first table's link. Each link gives the others, so none is stored."""
    return group_link if evening == 1 else f"{group_link}.{evening}"


def group_link(table_link: str) -> str:
    return table_link.partition(".")[0]


def new_token() -> str:
    return token_urlsafe(24)


def hashed(secret: str) -> str:
    """What is stored of a link or token. They are random, so a slow hash would add nothing."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def new_shuffle_secret() -> str:
    return token_hex(32)


def commitment(secret: str) -> str:
    return sha256(bytes.fromhex(secret)).hexdigest()


def game_seed(secret: str, number: int) -> bytes:
    return hmac.digest(bytes.fromhex(secret), b"game %d" % number, "sha256")
