"""Every setting that is read from the environment. An option or an argument comes before its variable."""

import os
from pathlib import Path

from citeground.model.errors import CitegroundError

PUBLISHERS = {
    "CAP": "https://static.case.law",
    "COURTLISTENER": "https://www.courtlistener.com",
    "COURTLISTENER_BULK": "https://com-courtlistener-storage.s3-us-west-2.amazonaws.com",
    "GOVINFO": "https://www.govinfo.gov",
    "SUPREME_COURT": "https://www.supremecourt.gov",
    "US_CODE": "https://uscode.house.gov",
    "ECFR": "https://www.ecfr.gov",
    "FEDERAL_REGISTER": "https://www.federalregister.gov",
    "RADA": "https://data.rada.gov.ua",
    "EDRSR": "https://od.reyestr.court.gov.ua",
    "EDRSR_DUMPS": "https://data.gov.ua",
    "FIND_CASE_LAW": "https://caselaw.nationalarchives.gov.uk",
    "CELLAR": "https://publications.europa.eu",
}
CORPUS = "CITEGROUND_CORPUS"
TOKEN_VARIABLE = "CITEGROUND_COURTLISTENER_TOKEN"
MEMORY = "CITEGROUND_GRAPH_MEMORY"
LLM_URL, LLM_MODEL, LLM_KEY = "CITEGROUND_LLM_URL", "CITEGROUND_LLM_MODEL", "CITEGROUND_LLM_KEY"
LLM_TIMEOUT, LLM_INSTANCE_ROLE = "CITEGROUND_LLM_TIMEOUT", "CITEGROUND_LLM_INSTANCE_ROLE"
_LONGEST_LLM_TIMEOUT = 3600
# More than anyone means, and less than overflows a socket's timer.
_LARGEST_NUMBER = 1_000_000


def corpus_folder() -> str | None:
    return text(CORPUS)


def default_corpus_folder() -> Path:
    return _data_folder() / "corpus"


def database_location() -> str:
    return text("CITEGROUND_DATABASE") or str(_data_folder() / "service.db")


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(text("CITEGROUND_CACHE") or user_cache_path("citeground", appauthor=False)).expanduser()


def _data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("citeground", appauthor=False)


def graph_location() -> str | None:
    return text("CITEGROUND_GRAPH")


def graph_memory() -> float:
    """Megabytes that a query on the graph may hold before it uses the temporary folder."""
    return _number(MEMORY, 4000)


def publisher_url(publisher: str) -> str:
    """A firm can point each at a mirror of its own."""
    variable = f"CITEGROUND_{publisher}_URL"
    url = text(variable) or PUBLISHERS[publisher]
    if not url.startswith(("https://", "http://")):
        raise CitegroundError(f"{variable} must start with https:// or http://")
    return url.rstrip("/")


def courtlistener_token() -> str | None:
    """As it is often pasted: with the word "Token" before it."""
    token = (text(TOKEN_VARIABLE) or "").removeprefix("Token ").strip()
    if token and not (token.isascii() and token.isalnum()):
        raise CitegroundError(f"{TOKEN_VARIABLE} is not a token: it should have only letters and digits")
    return token or None


def courtlistener_rate() -> int:
    """Requests a minute that the account is allowed."""
    return max(1, int(_number("CITEGROUND_COURTLISTENER_RATE", 5)))


def timeout() -> float:
    """Seconds of silence after which a request is given up."""
    if not (seconds := _number("CITEGROUND_TIMEOUT", 30)):
        raise CitegroundError("CITEGROUND_TIMEOUT must be more than 0")
    return seconds


def patience() -> float:
    """Seconds that one run may spend waiting out one publisher's limits."""
    return _number("CITEGROUND_MAX_WAIT", 300)


def llm_timeout() -> float:
    if not 0 < (seconds := _number(LLM_TIMEOUT, 120)) <= _LONGEST_LLM_TIMEOUT:
        raise CitegroundError(
            f"{LLM_TIMEOUT} must be a number of seconds, more than 0 and at most {_LONGEST_LLM_TIMEOUT}"
        )
    return seconds


def support_tokens() -> int:
    """How much of an authority the LLM judge is sent with one claim."""
    return _whole_number("CITEGROUND_SUPPORT_TOKENS", 10_000, 500, 1_000_000)


def support_requests() -> int:
    """How many requests the LLM judge has open at a time."""
    return _whole_number("CITEGROUND_SUPPORT_REQUESTS", 4, 1, 64)


def uses_instance_role() -> bool:
    return (text(LLM_INSTANCE_ROLE) or "").lower() in ("1", "true", "yes")


def relevance_model() -> str | None:
    return text("CITEGROUND_RELEVANCE_MODEL")


def entailment_model() -> str | None:
    return text("CITEGROUND_ENTAILMENT_MODEL")


def wants_colour() -> bool:
    return not text("NO_COLOR")


def text(variable: str) -> str | None:
    """Windows' `set NAME="value"` keeps the quotation marks, and so does Docker's file of variables."""
    return os.environ.get(variable, "").strip().strip("\"'").strip() or None


def _whole_number(variable: str, default: int, least: int, most: int) -> int:
    if not least <= (number := _number(variable, default)) <= most or number % 1:
        raise CitegroundError(f"{variable} must be a whole number from {least:,} to {most:,}")
    return int(number)


def _number(variable: str, default: float) -> float:
    written = text(variable)
    if written and not written.replace(".", "", 1).isdecimal():
        raise CitegroundError(f"{variable} must be a number, not {written!r}")
    return min(float(written), _LARGEST_NUMBER) if written else default
