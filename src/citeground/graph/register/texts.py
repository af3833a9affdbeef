"""Where the texts of a dump's decisions lie."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from citeground.graph.places import Place, stamp
from citeground.graph.register.dump import Listed

TEXTS = "texts"
"""The folder beside the dump that a download fills."""
MIRROR = "files"
"""The first part of every text's address, and so the folder that wget makes."""
# 86740284.rtf    d3964a6dfd24e7f4a44f80c8599f73f3.rtf
NAME_OF_A_TEXT = re.compile(r"(?:[0-9]+|[0-9a-f]{32})\.(?:rtf|html?|txt)", re.IGNORECASE)
_TEXTS_TO_A_FOLDER = 10_000


def place_for(listed: Listed, folder: Place) -> Place:
    suffix = ".html" if listed.url.lower().endswith((".html", ".htm")) else ".rtf"
    return folder / f"{int(listed.id) // _TEXTS_TO_A_FOLDER}/{listed.id}{suffix}"


class Texts:
    """Finds each by its number or by its address. It lists folders, since asking for each file would take days."""

    def __init__(self, folders: Sequence[Place]) -> None:
        self.folders = folders
        self._held = lru_cache(maxsize=128)(_held)

    def find(self, listed: Listed) -> tuple[Place, str] | None:
        """With its stamp."""
        for folder, stem in self._candidates(listed):
            if found := self._held(folder).get(stem):
                return folder / found[0], found[1]
        return None

    def _candidates(self, listed: Listed) -> Iterator[tuple[Place, str]]:
        below, name = posixpath.split(listed.url.partition(f"/{MIRROR}/")[2] or posixpath.basename(listed.url))
        stem = posixpath.splitext(name)[0]
        for folder in self.folders:
            yield place_for(listed, folder).parent, listed.id
            yield from ((folder, listed.id), (folder, stem))
            if below.isdecimal() or not below:
                yield from ((folder / f"{MIRROR}/{below}".rstrip("/"), stem), (folder / below, stem))


def _held(folder: Place) -> dict[str, tuple[str, str]]:
    return {
        posixpath.splitext(place.name)[0]: (place.name, stamp(details))
        for place, details in folder.listing()
        if place.name.lower().endswith((".rtf", ".html", ".htm", ".txt"))
    }
