"""The word lists of `words.toml`, as stems."""

import tomllib
from pathlib import Path

from citeground.jurisdictions.ua.spelling import stem

_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))

POINTERS = frozenset(map(stem, _WORDS["pointers"]))
FILLERS = frozenset(map(stem, _WORDS["fillers"]))
FOREIGN = frozenset(map(stem, _WORDS["foreign"]))
FAMILIES: dict[str, str] = {stem(noun): family for family, nouns in _WORDS["families"].items() for noun in nouns}
DEFAULTS: dict[str, str] = _WORDS["defaults"]
ORDINALS: dict[str, int] = {stem(word): number for word, number in _WORDS["ordinals"].items()}
ISSUERS: dict[str, str] = _WORDS["issuers"]
COURTS: dict[str, str] = _WORDS["courts"]
