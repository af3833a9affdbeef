"""Tell whether a shipped part is what its script builds, and rebuild it only if something has changed.

`verified.json` has a digest for each part, taken when a build last gave the shipped files. The digest covers those
files, the inputs, the code and word lists that the build uses, and the versions of the libraries that it imports.
"""

import ast
import hashlib
import json
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from importlib import import_module
from importlib.metadata import packages_distributions, version
from pathlib import Path

import citeground
from citeground.corpus.layers import BUILTIN_FOLDER
from citeground.corpus.store.schema import SUFFIX
from index_build.building import build, manifest

RECORD = Path(__file__).with_name("verified.json")
ROOTS = {"citeground": Path(citeground.__file__).parent, "index_build": Path(__file__).parent}
_BUILT_ON = {"us_companions": ("us_cases",), "us_bad_law": ("us_cases",)}
# Their tables are read as files, so no import names them.
_DATA_LIBRARIES = {"courts_db", "reporters_db"}
_TABLES = (
    "source", "collection", "coverage", "volume_years", "decision", "address", "treatment", "act", "provision",
    "revision", "named_treatment", "invalidation",
)  # fmt: skip


def faults(part: str, data: Path, scratch: Path) -> list[str]:
    """The tables or the manifest in which the shipped part differs from a new build, which is made in `scratch`."""
    if _recorded().get(part) == digest(part, data):
        return []
    build(part, data, scratch)
    store, listing = _names(part)
    found = [table for table in _TABLES if _rows(scratch / store, table) != _rows(BUILTIN_FOLDER / store, table)]
    return found if (scratch / listing).read_bytes() == (BUILTIN_FOLDER / listing).read_bytes() else [*found, listing]


def record(part: str, data: Path) -> None:
    """Note that the shipped part is what today's code builds from `data`."""
    digests = _recorded() | {part: digest(part, data)}
    RECORD.write_text(json.dumps(digests, indent=2, sort_keys=True) + "\n", encoding="utf-8")


def digest(part: str, data: Path) -> str:
    files, libraries = code_of(part)
    files |= {BUILTIN_FOLDER / name for each in (part, *_BUILT_ON.get(part, ())) for name in _names(each)}
    contents = sorted((path.name, hashlib.sha256(path.read_bytes()).hexdigest()) for path in files)
    versions = {name: version(name) for library in libraries for name in _distributions().get(library, ())}
    inputs = manifest(import_module(f"index_build.{part}").INPUTS, data)
    return hashlib.sha256(json.dumps([contents, versions, inputs], sort_keys=True).encode()).hexdigest()


def code_of(part: str) -> tuple[set[Path], set[str]]:
    """The project's files that a part's build imports, however indirectly, with their TOML files; and the libraries."""
    files: set[Path] = set()
    libraries = set(_DATA_LIBRARIES)
    waiting = ["index_build.building", f"index_build.{part}"]
    while waiting:
        top, *rest = waiting.pop().split(".")
        if top not in ROOTS:
            libraries.add(top)
            continue
        path = ROOTS[top].joinpath(*rest)
        file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
        if file.is_file() and file not in files:
            files |= {file, *file.parent.glob("*.toml"), *file.parent.glob("data/*.toml")}
            waiting += _imports(file)
    return files, libraries - sys.stdlib_module_names


def _imports(file: Path) -> Iterator[str]:
    """A name that is imported from a package may be a module, so each is given too."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
    if file == ROOTS["citeground"] / "jurisdictions" / "registry.py":
        # The registry imports the countries by their names.
        yield from (f"citeground.jurisdictions.{each.parent.name}" for each in file.parent.glob("*/__init__.py"))


_distributions = cache(packages_distributions)


def _recorded() -> dict[str, str]:
    return dict(json.loads(RECORD.read_bytes())) if RECORD.exists() else {}


def _names(part: str) -> tuple[str, str]:
    return f"{part}{SUFFIX}", f"{part}.manifest.json"


def _rows(path: Path, table: str) -> list[tuple[object, ...]]:
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        is_there = db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone()
        return db.execute(f"SELECT * FROM {table}").fetchall() if is_there else []
