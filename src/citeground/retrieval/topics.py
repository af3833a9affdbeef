"""What the much-asked articles of Ukrainian laws are about, in the words of someone who has not read them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from citeground.retrieval.word_forms import stems_in

_FOLDER = Path(__file__).parent / "data" / "ua_topics"
# A file is named by the Rada's id of its act, in ASCII: 254k_96-vr for 254к/96-вр.
_AS_RADA_ID = str.maketrans("_kvr", "/квр")


@cache
def topics() -> Mapping[str, frozenset[str]]:
    """The stems of each article's everyday words, by its key."""
    return {
        f"ua:{file.stem.translate(_AS_RADA_ID)}/{number}": frozenset(stems_in(words))
        for file in sorted(_FOLDER.glob("*.txt"))
        for line in file.read_text(encoding="utf-8").splitlines()
        for number, words in [line.split(":", 1)]
    }
