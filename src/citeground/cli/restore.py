"""`citeground restore`."""

import shutil
import tempfile
from pathlib import Path

import click

from citeground.cli import options
from citeground.cli.backup import copied
from citeground.cli.output import FLAGGED, complain, write_result
from citeground.cli.service_database import opened
from citeground.model.errors import CitegroundError, DatabaseError


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@options.database
@options.text_or_json
def restore(file: Path, database: str | None, format: str) -> int:
    """Fill a new database, SQLite or PostgreSQL, from a backup. Exits 1 if its audit log does not verify.

    \b
    Example:
      citeground restore backups/monday.db --database restored.db
    """
    if file.with_name(f"{file.name}-wal").exists():
        raise CitegroundError(f"{file}: is a database in use, and not a backup; make one with citeground backup")
    # Opening an older release's backup upgrades it, so a copy is opened.
    with tempfile.TemporaryDirectory(prefix="citeground-restore-") as folder:
        copy = Path(folder, "backup.db")
        try:
            shutil.copyfile(file, copy)
            held = opened(copy)
        except OSError as error:
            raise CitegroundError(f"{file}: cannot be copied to {folder} ({error.strerror})") from error
        except DatabaseError as error:
            raise DatabaseError(str(error).replace(str(copy), str(file))) from error
        from citeground.service.database.copying import copy_rows
        from citeground.service.review.integrity import inspect_all

        with held as source, opened(database, may_be_new=True) as target, source.reading() as reading:
            with target.writing() as writing:
                counts = copy_rows(reading, writing)
            faults = inspect_all(reading).faults
    write_result(copied(counts, target.name, format))
    for fault in faults:
        complain(fault)
    return FLAGGED if faults else 0
