"""The phrase lists of `presentation.toml`, as patterns."""

import re
import tomllib
from functools import cache
from pathlib import Path

_NAMED_LIST = re.compile(r"\{([a-z_]+)\}")


@cache
def _lists() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).parent.with_name("presentation.toml").read_text(encoding="utf-8"))


def source(name: str) -> str:
    return _NAMED_LIST.sub(lambda inner: source(inner[1]), f"(?:{'|'.join(_lists()[name])})")


@cache
def phrases(name: str) -> re.Pattern[str]:
    return re.compile(source(name), re.IGNORECASE)


@cache
def whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)


def has_word(name: str, text: str) -> bool:
    return bool(whole_words(source(name)).search(text))


def has_cue(text: str) -> bool:
    lowered = " ".join(text.lower().split())
    return any(cue in lowered for cue in _lists()["cues"])
