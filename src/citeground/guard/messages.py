"""What the guard says to the reader of an answer, in the reader's language."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from citeground.model.finding import Finding
from citeground.model.language import LANGUAGES, say, speaking

Messages = Mapping[str, str]


@cache
def data_file(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("data").joinpath(f"{name}.toml").read_text(encoding="utf-8"))


class _BuiltIn(Messages):
    """Each is translated when it is asked for, so English readers never wait for a catalogue."""

    def __init__(self, language: str) -> None:
        self._language = language

    def __getitem__(self, name: str) -> str:
        return _built_in(name, self._language)

    def __iter__(self) -> Iterator[str]:
        return iter(data_file("messages"))

    def __len__(self) -> int:
        return len(data_file("messages"))


@cache
def _built_in(name: str, language: str) -> str:
    with speaking(language):
        return say(data_file("messages")[name])


def built_in_messages() -> Mapping[str, Messages]:
    return {language: _BuiltIn(language) for language in LANGUAGES}


def language_of(text: str) -> str:
    head = text[:2000].lower()
    return "uk" if sum(map(head.count, "аеиіо")) > sum(map(head.count, "aeiou")) else "en"


def cut_short(words: str, most: int) -> str:
    return words[:most] + "…" * (len(words) > most)


def label(finding: Finding, messages: Messages) -> str:
    """It repeats nothing of the answer, and gives no advice that is meant for citeground's own user."""
    return messages.get(finding.rule) or messages[finding.severity]
