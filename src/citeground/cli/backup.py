"""`citeground backup`."""

import tempfile
from pathlib import Path

import click

from citeground.cli import options
from citeground.cli.output import write_result
from citeground.cli.service_database import opened
from citeground.model.errors import CitegroundError
from citeground.model.files import make_folder, refuse_to_overwrite
from citeground.reports.as_json import as_json


@click.command()
@click.argument("file", type=Path)
@options.database
@options.text_or_json
def backup(file: Path, database: str | None, format: str) -> int:
    """Copy the service's database, as it is at one moment, to a new FILE. The service may be running.

    The copy holds every memo's text, so guard it as you do the database.

    \b
    Example:
      citeground backup backups/monday.db
    """
    if file.exists():
        raise CitegroundError(f"{file}: exists, and is not overwritten; name a new file")
    refuse_to_overwrite(file, [])
    with opened(database) as source:
        from citeground.service.database.copying import copy_rows

        try:
            make_folder(file.parent)
            # It takes its name only when it is whole.
            with tempfile.TemporaryDirectory(prefix=".backup-", dir=file.parent) as folder:
                with (
                    opened(unfinished := Path(folder, "unfinished.db"), may_be_new=True) as target,
                    source.reading() as reading,
                    target.writing() as writing,
                ):
                    counts = copy_rows(reading, writing)
                unfinished.rename(file)
        except OSError as error:
            raise CitegroundError(f"{file}: cannot be written ({error.strerror})") from error
    write_result(copied(counts, str(file), format))
    return 0


def copied(counts: dict[str, int], to: str, format: str) -> str:
    if format == "json":
        return as_json({"database": to, "rows": counts})
    named = {"users": "accounts", "memos": "memos", "audit_log": "audit entries", "events": "events"}
    return f"Copied to {to}: {', '.join(f'{words} {counts[table]:,}' for table, words in named.items())}.\n"
