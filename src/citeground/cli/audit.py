"""`citeground audit`."""

import re
from dataclasses import asdict
from pathlib import Path

import click

from citeground.cli import options
from citeground.cli.output import FLAGGED, check_output, complain, write_result
from citeground.cli.service_database import opened
from citeground.model.errors import CitegroundError
from citeground.model.extras import require
from citeground.reports.as_json import as_json
from citeground.reports.terminal import printable


@click.group()
def audit() -> None:
    """Verify and export the audit log of `citeground serve`.

    \b
    Example:
      citeground audit verify
    """


def _hashes(_context: click.Context, _option: click.Parameter, written: tuple[str, ...]) -> tuple[str, ...]:
    """One that is copied from a certificate may have been broken across lines."""
    hashes = tuple("".join(each.lower().split()) for each in written)
    if not all(re.fullmatch("[0-9a-f]{64}", each) for each in hashes):
        raise click.BadParameter("a hash has 64 hexadecimal digits")
    return hashes


@audit.command()
@click.argument("file", type=Path, required=False)
@click.option(
    "--head",
    "heads",
    multiple=True,
    callback=_hashes,
    metavar="HASH",
    help="One from a certificate or an earlier run, which must still be in the log. May be repeated.",
)
@options.database
@options.text_or_json
def verify(file: Path | None, heads: tuple[str, ...], database: str | None, format: str) -> int:
    """Check the chain of hashes, and every memo against it; or the chain of an exported FILE. Exits 1 on a fault.

    \b
    Examples:
      citeground audit verify
      citeground audit verify audit.jsonl
    """
    require("server", "the audit log", "argon2", "sqlalchemy")
    from citeground.service.audit.files import read_export
    from citeground.service.audit.log import inspect_chain
    from citeground.service.review.integrity import inspect_all

    if not file:
        with opened(database) as held, held.reading() as connection:
            found = inspect_all(connection, heads)
    elif not (found := inspect_chain(read_export(file), heads)).entries:
        raise CitegroundError(f"{file}: has no entries")
    verdict = "The log is NOT sound" if found.faults else "The log is sound"
    lines = [*map(printable, found.faults), f"{verdict}: {found.entries:,} entries, head {printable(found.head)}"]
    write_result(as_json(asdict(found)) if format == "json" else "".join(f"{line}\n" for line in lines))
    return FLAGGED if found.faults else 0


@audit.command()
@click.option("--output", "-o", type=Path, metavar="PATH", help="Write here, and not to standard output.")
@click.option(
    "--format",
    type=click.Choice(["json", "csv"]),
    help="JSON Lines, which verify reads, or a spreadsheet.  [default: by the output's suffix, or json]",
)
@options.database
def export(output: Path | None, format: str | None, database: str | None) -> int:
    """Write the whole log, which holds no memo's words. Exits 1 if it does not verify.

    \b
    Example:
      citeground audit export --output audit.jsonl
    """
    if output:
        check_output(output, [])
    is_csv = format == "csv" if format else bool(output and output.suffix.lower() == ".csv")
    with opened(database) as held, held.reading() as connection:
        from citeground.service.audit.files import as_csv, as_json_lines
        from citeground.service.audit.log import entries
        from citeground.service.review.integrity import inspect_all

        write_result((as_csv if is_csv else as_json_lines)(entries(connection)), output)
        faults = inspect_all(connection).faults
    for fault in faults:
        complain(fault)
    return FLAGGED if faults else 0
