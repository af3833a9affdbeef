"""Tell what each input is, and cut it into shards."""

import logging
import posixpath
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

from citeground.corpus.store.schema import SUFFIX
from citeground.documents.formats import PICTURE_SUFFIXES, SUFFIXES
from citeground.documents.tables.reading import JSON_LINES, SHEETS
from citeground.graph.building.entries import Reject, Shard
from citeground.graph.building.files import SHARD_FILES, File, shard_of
from citeground.graph.building.imported import store_shards
from citeground.graph.building.rows import table_shards
from citeground.graph.manifest import MANIFEST
from citeground.graph.places import Place, cause_of, stamp
from citeground.graph.register.dump import Dump, Withdraw, is_dump
from citeground.graph.register.texts import MIRROR, NAME_OF_A_TEXT, TEXTS, Texts
from citeground.model.errors import CitegroundError, GraphError

_log = logging.getLogger("citeground")

_TABLES = (*JSON_LINES, *SHEETS, ".parquet", ".xlsx")


class InputKind(Enum):
    DOCUMENT = auto()
    TABLE = auto()
    DUMP = auto()
    STORE = auto()


class Input(NamedTuple):
    kind: InputKind
    place: Place
    stamp: str
    size: int


def find_inputs(locations: Sequence[str]) -> list[Input]:
    """Each must exist and, if it is a folder, hold something to read."""
    found: list[Input] = []
    for location in locations:
        place = Place.at(location)
        try:
            # A shell leaves the pattern in "s3://bucket/*.parquet" to us, and on Windows, any pattern.
            matches = [place.path] if place.fs.exists(place.path) else sorted(place.fs.glob(place.path))
            own = [each for path in matches for each in _named(Place(place.fs, path))]
        except OSError as error:
            raise GraphError(f"{error.filename or location}: cannot be read ({cause_of(error)})") from error
        if not own:
            cause = "has no decisions, as documents, tables or a corpus" if matches else "no such file or folder"
            raise GraphError(f"{location}: {cause}")
        found += own
    return found


def _named(place: Place) -> Iterator[Input]:
    details = place.fs.info(place.path)
    if details["type"] == "directory":
        yield from _walk(place, is_top=True)
    else:
        # A document's reader has the best words for a file that is nothing we know.
        yield _input(_kind(place, is_named=True) or InputKind.DOCUMENT, place, details)


def _walk(folder: Place, is_top: bool = False) -> Iterator[Input]:
    # "~$" is Word's lock file, and "_" is how Spark marks what is not data.
    held = [(place, details) for place, details in folder.listing() if not place.name.startswith((".", "~$", "_"))]
    if any(place.name == MANIFEST for place, _ in held):
        return
    kinds = {place.path: _kind(place) for place, details in held if details["type"] != "directory"}
    has_a_dump = InputKind.DUMP in kinds.values()
    for place, details in held:
        if has_a_dump and kinds.get(place.path) is not InputKind.DUMP and _belongs_to_a_dump(place.name):
            continue
        if place.path not in kinds:
            yield from _walk(place)
        elif (kind := kinds[place.path]) and (is_top or kind is not InputKind.STORE):
            yield _input(kind, place, details)


def _belongs_to_a_dump(name: str) -> bool:
    return name in (TEXTS, MIRROR) or name.lower().endswith(SHEETS) or bool(NAME_OF_A_TEXT.fullmatch(name))


def _kind(place: Place, is_named: bool = False) -> InputKind | None:
    name = place.name.lower()
    suffix = posixpath.splitext(name.removesuffix(".gz").removesuffix(".xz"))[1]
    if suffix in (*SHEETS, ".zip") and is_dump(place):
        return InputKind.DUMP
    if suffix in _TABLES or (is_named and suffix == ".json"):
        return InputKind.TABLE
    if suffix == SUFFIX and place.is_local:
        return InputKind.STORE
    # An archive that is no dump may be one that was cut short, so it is named and not passed over.
    # The pictures beside saved pages are logos, not decisions.
    return InputKind.DOCUMENT if suffix in SUFFIXES and suffix not in PICTURE_SUFFIXES else None


def _input(kind: InputKind, place: Place, details: dict[str, Any]) -> Input:
    if details.get("islink"):
        details = place.fs.info(str(Path(place.path).resolve())) if Path(place.path).exists() else details
    return Input(kind, place, stamp(details), details["size"] or 0)


def text_folders(dump: Place, chosen: str | None) -> list[Place]:
    return [Place.at(chosen)] if chosen else [dump.parent / TEXTS, dump.parent]


def shards_of(
    inputs: Sequence[Input], texts: str | None, reject: Reject, withdraw: Withdraw | None = None
) -> Iterator[Shard]:
    for kind, run in groupby(inputs, key=lambda each: each.kind):
        if kind is InputKind.DOCUMENT:
            while some := list(islice(run, SHARD_FILES)):
                yield shard_of([File(each.place, each.stamp) for each in some], sum(each.size for each in some))
        for each in run:
            try:
                yield from _shards_of_one(each, texts, reject, withdraw)
            except CitegroundError as error:
                reject(str(each.place), str(error).removeprefix(f"{each.place}: "))
            except OSError as error:
                reject(str(each.place), f"cannot be read ({cause_of(error)})")


def _shards_of_one(one: Input, texts: str | None, reject: Reject, withdraw: Withdraw | None) -> Iterator[Shard]:
    if one.kind is InputKind.DUMP:
        return _dump_shards(Dump(one.place, reject, withdraw), Texts(text_folders(one.place, texts)))
    if one.kind is InputKind.STORE:
        return store_shards(Path(one.place.path), one.size)
    return table_shards(one.place, one.stamp, one.size)


def _dump_shards(dump: Dump, texts: Texts) -> Iterator[Shard]:
    """Cut by row, so that a text which arrives later changes only its own shard."""
    rows, position, absent = iter(dump), 0, 0
    while some := list(islice(rows, SHARD_FILES)):
        files = [File(*found, row.id, row.day, row.court) for row in some if (found := texts.find(row))]
        absent += len(some) - len(files)
        if files:
            yield shard_of(files, dump.position - position)
            position = dump.position
    if absent:
        advice = "`citeground graph download` gets them, and --texts names another folder"
        _log.warning("%s: %s of its texts are not in %s; %s", dump.place, f"{absent:,}", texts.folders[0], advice)
    if dump.withdrawn:
        _log.info("%s: left out %s that the register has withdrawn", dump.place, f"{dump.withdrawn:,}")
