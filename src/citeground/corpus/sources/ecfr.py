"""Import the structure of CFR titles from the eCFR's JSON."""

import json
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from citeground.corpus.sources.federal_lists import Entry, listed_facts, regulation_entries, regulations_source
from citeground.corpus.sources.releases import Release, newest
from citeground.corpus.store.writer import Part
from citeground.corpus.sync.importing import ImportRun, files_in
from citeground.documents.tables.packed import patterns, unpacked
from citeground.model.authority import Completeness
from citeground.model.errors import CorpusError

_log = logging.getLogger("citeground")

_Node = dict[str, Any]
_DAY = re.compile(r"(?<![0-9])20[0-9]{2}([-_]?)[01][0-9]\1[0-3][0-9](?![0-9])")
_TITLES_OF_ONE_CHAPTER = (3, 26)
_GIVE_A_DATE = "give the date in the address that you downloaded it from, with --as-of YYYY-MM-DD"


def parts(paths: Sequence[Path], run: ImportRun) -> Iterator[Part]:
    return newest((_release(path, run) for path in files_in(paths, *patterns(".json"))), run)


def _release(path: Path, run: ImportRun) -> Release:
    title, nodes = _read(path, run)
    entries: list[Entry] = []
    completeness = Completeness.COMPLETE
    for node in nodes:
        if (unit := node.get("type")) not in ("part", "section"):
            continue
        if isinstance(number := node.get("identifier"), str) and number.strip():
            entries += regulation_entries(title, unit, number.strip(), bool(node.get("reserved")))
        else:
            run.reject(f"{path}, {node.get('label') or unit}", "has no identifier, so the title counts as incomplete")
            completeness = Completeness.PARTIAL
    name = f"{title} C.F.R."
    if extract := _extract(title, nodes[0]):
        completeness, name = Completeness.PARTIAL, f"{name}, {extract}"
        _log.warning("%s: has only %s, so no section will be flagged for being absent from it", path, extract)
    if as_of := run.as_of or _date_in_name(path):
        source = regulations_source(as_of)
    else:
        # The tree may be of any later day, so what it lacks or calls reserved proves nothing about this one.
        as_of, completeness, name = _last_received(path, nodes), Completeness.PARTIAL, f"{name}, undated"
        source = replace(regulations_source(as_of), may_accuse=False)
        _log.warning("%s: has no date, so it will confirm citations but flag none; %s", path, _GIVE_A_DATE)
    if not entries:
        _log.warning("%s: title %d has no parts or sections", path, title)
    return Release(str(path), as_of, Part(name, listed_facts(entries, source, completeness)))


def _extract(title: int, root: _Node) -> str:
    """The division that the address asked for, if any. The root is still the title's, but the tree has one branch."""
    branch = []
    while len(children := root.get("children") or []) == 1 and root.get("type") != "part":
        root = children[0]
        branch.append(f"{root.get('type')} {root.get('identifier')}")
    return "" if title in _TITLES_OF_ONE_CHAPTER and len(branch) == 1 else ", ".join(branch)


def _read(path: Path, run: ImportRun) -> tuple[int, list[_Node]]:
    with unpacked(path, run.advance) as file:
        try:
            root = json.load(file)
            if root["type"] != "title":
                raise ValueError(root["type"])
            return int(root["identifier"]), list(_walk(root))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            cause = f" (line {error.lineno}: {error.msg})" if isinstance(error, json.JSONDecodeError) else ""
            raise CorpusError(
                f"{path}: is not the eCFR's structure of a whole title{cause}; nothing was imported"
            ) from error


def _walk(node: _Node) -> Iterator[_Node]:
    children = node.get("children") or ()
    yield node
    for child in children:
        yield from _walk(child)


def _date_in_name(path: Path) -> date | None:
    if not (written := _DAY.search(path.name)):
        return None
    with suppress(ValueError):
        if (day := date.fromisoformat(written[0].replace("_", "-"))) <= date.today():
            return day
    raise CorpusError(f"{path}: cannot date from {written[0]}; {_GIVE_A_DATE}")


def _last_received(path: Path, nodes: Sequence[_Node]) -> date:
    try:
        return max(date.fromisoformat(str(node["received_on"])[:10]) for node in nodes if node.get("received_on"))
    except ValueError:
        raise CorpusError(f"{path}: has no date; {_GIVE_A_DATE}") from None
