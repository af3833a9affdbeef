"""Which chat model to ask. There is no default: nothing is sent anywhere that the user has not named."""

import os
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlsplit

from citeground.model.errors import CitegroundError

URL, MODEL, KEY, TIMEOUT = (f"CITEGROUND_LLM_{name}" for name in ("URL", "MODEL", "KEY", "TIMEOUT"))
_LONGEST_TIMEOUT = 3600


@dataclass(frozen=True, slots=True, kw_only=True)
class Endpoint:
    url: str
    """What comes before /chat/completions."""
    model: str
    key: str | None = field(default=None, repr=False)
    timeout: float = 120

    @property
    def is_local(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        try:
            return ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"


def configured_endpoint() -> Endpoint:
    url, model, key, timeout = (os.environ.get(name, "").strip() for name in (URL, MODEL, KEY, TIMEOUT))
    if missing := [name for name, value in ((URL, url), (MODEL, model)) if not value]:
        raise CitegroundError(f"no LLM is configured: set {' and '.join(missing)}")
    if not _is_an_address(url):
        raise CitegroundError(f"{URL} must be an address such as http://localhost:11434/v1, with no password or query")
    if not (key.isascii() and key.isprintable()):
        raise CitegroundError(f"{KEY} has characters that no key has")
    if timeout and not (timeout.replace(".", "", 1).isdecimal() and 0 < float(timeout) <= _LONGEST_TIMEOUT):
        raise CitegroundError(f"{TIMEOUT} must be a number of seconds, more than 0 and at most {_LONGEST_TIMEOUT}")
    base = url.rstrip("/").removesuffix("/chat/completions")
    return Endpoint(url=base, model=model, key=key or None, timeout=float(timeout or 120))


def _is_an_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_a_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    is_plain = url.isprintable() and " " not in url and "@" not in parts.netloc and not (parts.query or parts.fragment)
    return parts.scheme in ("http", "https") and has_a_host and is_plain
