"""Where each of a graph's files lies. docs/graph.md describes the format."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from filelock import FileLock, Timeout

from citeground.graph.manifest import MANIFEST, Manifest
from citeground.graph.places import Place, cause_of
from citeground.model.errors import GraphError


class GraphFolder:
    def __init__(self, location: str) -> None:
        self.root = Place.at(location)

    def partition(self, table: str, year: int, batch: str) -> Place:
        return self.root / f"{table}/year={year}/{batch}.parquet"

    def table(self, table: str, name: str) -> Place:
        return self.root / f"{table}/{name}.parquet"

    def ledger(self, batch: str) -> Place:
        return self.root / f"batches/{batch}.json"

    def skipped(self, batch: str) -> Place:
        return self.root / f"skipped/{batch}.jsonl"

    @property
    def outdated(self) -> Place:
        return self.root / "outdated.parquet"

    def replacements(self, manifest: Manifest) -> list[Place]:
        """The notes of an unfinished build on the copies that it has yet to erase."""
        names = {f"{batch.name}.parquet" for batch in manifest.unfinished}
        return [place for place, _ in (self.root / "replaced").listing() if place.name in names]

    def manifest(self) -> Manifest:
        """An empty one where there is no graph yet."""
        place = self.root / MANIFEST
        with self.reporting_failure():
            try:
                place.fs.invalidate_cache()
                return Manifest.from_bytes(place.fs.cat_file(place.path), str(place))
            except FileNotFoundError:
                if (self.root / "batches").listing() and (self.root / "shards").listing():
                    raise GraphError(f"{place}: is missing; restore it, or build into a new folder") from None
                return Manifest()

    def commit(self, manifest: Manifest) -> None:
        (self.root / MANIFEST).write(manifest.to_bytes())

    @contextmanager
    def writing(self) -> Iterator[Manifest]:
        """On a local disk, a second writer is refused. Other file systems have no lock to take."""
        with self.reporting_failure():
            names = [place.name for place, _ in self.root.listing() if not place.name.startswith(".")]
            if names and MANIFEST not in names:
                # Files that the manifest does not name are taken for leftovers, and removed.
                raise GraphError(f"{self.root}: holds other files; give the graph a folder of its own")
            self.root.make_folder()
            lock = (self.root / ".lock").path
            try:
                with FileLock(lock, timeout=0, mode=0o600) if self.root.is_local else nullcontext():
                    if not self.root.fs.exists((self.root / MANIFEST).path):
                        self.commit(Manifest())
                    yield self.manifest()
            except Timeout:
                raise GraphError(f"{self.root}: another command is writing this graph; wait for it") from None

    @contextmanager
    def reporting_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise GraphError(f"{error.filename or self.root}: {cause_of(error)}") from error
