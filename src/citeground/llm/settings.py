"""Which chat model to ask. There is no default: nothing is sent anywhere that the user has not named."""

import os
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlsplit

from citeground.model.errors import CitegroundError

URL, MODEL, KEY, TIMEOUT = (f"CITEGROUND_LLM_{name}" for name in ("URL", "MODEL", "KEY", "TIMEOUT"))
INSTANCE_ROLE = "CITEGROUND_LLM_INSTANCE_ROLE"
BEDROCK = "bedrock"
_LONGEST_TIMEOUT = 3600


@dataclass(frozen=True, slots=True, kw_only=True)
class Endpoint:
    url: str
    """What comes before /chat/completions, or `BEDROCK`."""
    model: str
    key: str | None = field(default=None, repr=False)
    timeout: float = 120
    uses_instance_role: bool = False
    """Whether Bedrock's credentials may be sought at the EC2 metadata address."""


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def configured_endpoint(model: str | None = None) -> Endpoint:
    """`model` takes the place of the one that the environment names."""
    url, named, key, timeout = (os.environ.get(name, "").strip() for name in (URL, MODEL, KEY, TIMEOUT))
    model, url = model or named, BEDROCK if url.lower() == BEDROCK else url
    if missing := [name for name, value in ((URL, url), (MODEL, model)) if not value]:
        raise CitegroundError(f"no LLM is configured: set {' and '.join(missing)}")
    if url != BEDROCK and not _is_an_address(url):
        address = "an address such as http://localhost:11434/v1, with no password or query"
        raise CitegroundError(f"{URL} must be {BEDROCK}, or {address}")
    if not (key.isascii() and key.isprintable()):
        raise CitegroundError(f"{KEY} has characters that no key has")
    if timeout and not (timeout.replace(".", "", 1).isdecimal() and 0 < float(timeout) <= _LONGEST_TIMEOUT):
        raise CitegroundError(f"{TIMEOUT} must be a number of seconds, more than 0 and at most {_LONGEST_TIMEOUT}")
    base = url.rstrip("/").removesuffix("/chat/completions")
    uses_role = os.environ.get(INSTANCE_ROLE, "").strip().lower() in ("1", "true", "yes")
    return Endpoint(url=base, model=model, key=key or None, timeout=float(timeout or 120), uses_instance_role=uses_role)


def _is_an_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_a_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    is_plain = url.isprintable() and " " not in url and "@" not in parts.netloc and not (parts.query or parts.fragment)
    return parts.scheme in ("http", "https") and has_a_host and is_plain
