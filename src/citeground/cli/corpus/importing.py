"""`citeground corpus import`."""

import os
from datetime import date
from pathlib import Path

import click

from citeground.cli import options
from citeground.cli.output import write_result
from citeground.cli.progress import BYTES_WORTH_LOGGING, Watcher
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sync.importing import IMPORTERS, import_files
from citeground.reports.as_json import as_json
from citeground.reports.corpus import counts_in_words, named_counts


@click.command("import")
@click.argument("kind", type=click.Choice(list(IMPORTERS), case_sensitive=False), metavar="KIND")
@click.argument("paths", metavar="PATH...", type=Path, nargs=-1, required=True)
@click.option(
    "--as-of", callback=options.optional_day, metavar="YYYY-MM-DD", help="The date of files that do not state theirs."
)
@click.option("--all-courts", is_flag=True, help="For edrsr: every court, and not only the Supreme Court.")
@options.corpus
@options.text_or_json
def import_command(
    kind: str, paths: tuple[Path, ...], as_of: date | None, all_courts: bool, corpus: Path | None, format: str
) -> int:
    """Add a publisher's files, or your own, to the corpus. PATH may be a folder.

    \b
    KIND is one of:
      cap            volumes of the Caselaw Access Project, zipped or not
      courtlistener  CourtListener's bulk CSV files
      rada           Ukrainian acts saved from the Rada as HTML
      edrsr          yearly dumps of Ukraine's register of court decisions
      uslm           titles of the US Code, in USLM XML
      ecfr           the structure of CFR titles, in the eCFR's JSON
      documents      opinions, statutes and rules as you downloaded them
      jsonl, csv     your own authorities, texts and treatment

    Exits 1 when rows were rejected and the rest imported, and 2 when nothing was imported.

    \b
    Examples:
      citeground corpus import csv authorities.csv
      citeground corpus import documents cases/
      citeground corpus import rada saved-acts/
    """
    from citeground.retrieval.library import forget_what_was_replaced

    if as_of and as_of > date.today():
        raise click.BadParameter("files cannot date from the future", param_hint="--as-of")
    if all_courts and kind != "edrsr":
        raise click.UsageError("--all-courts is only for edrsr")
    folder = CorpusFolder(corpus, will_be_written=True)
    files = (file for path in paths for file in (path.rglob("*") if os.path.isdir(path) else [path]))  # noqa: PTH112
    size = sum(file.stat().st_size for file in files if os.path.isfile(file))  # noqa: PTH113 - never raises
    with Watcher(is_quiet=size < BYTES_WORTH_LOGGING) as watcher:
        watcher.begin("importing", size)
        if kind == "edrsr":
            from citeground.corpus.sources.edrsr.importer import import_dumps

            counts = import_dumps(paths, folder, watcher, as_of=as_of, all_courts=all_courts)
        else:
            counts = import_files(kind, paths, folder, reject=watcher.reject, as_of=as_of, advance=watcher.advance)
        watcher.advance(size)
        forget_what_was_replaced(folder, watcher)
    if format == "json":
        result = as_json({"corpus": str(folder.path), "imported": named_counts(counts), **watcher.outcome})
    else:
        result = f"Imported {counts_in_words(counts)} into {folder.path}; {watcher.rejected:,} rejected.\n"
    write_result(result, None)
    return watcher.exit_status
