"""`citeground corrections`."""

import json
from pathlib import Path

import click

from citeground.cli import options
from citeground.cli.output import write_result
from citeground.cli.service_database import opened
from citeground.model.errors import CitegroundError
from citeground.reports.as_json import as_json


@click.command()
@click.option("--output", "-o", type=Path, required=True, metavar="DIR", help="For pairs.jsonl and responses.jsonl.")
@options.database
@options.text_or_json
def corrections(output: Path, database: str | None, format: str) -> int:
    """Export, from the memos that opt in, attorneys' corrections as preference pairs and questions as rows for eval.

    \b
    Example:
      citeground corrections --output corrections
    """
    with opened(database) as held:
        from citeground.audit.log import OPERATOR, append
        from citeground.review.lessons import opted_in, pairs_of, response_of

        with held.reading() as connection:
            memos = opted_in(connection)
            pairs = [pair for memo in memos for pair in pairs_of(connection, memo)]
            responses = [row for memo in memos if (row := response_of(connection, memo))]
        try:
            output.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise CitegroundError(f"{output}: cannot be made ({error.strerror})") from error
        with held.writing() as connection:
            for id in sorted({row["id"] for row in pairs + responses}):
                append(connection, OPERATOR, "corrections-exported", memo=id)
    for name, rows in ("pairs", pairs), ("responses", responses):
        write_result("".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows), output / f"{name}.jsonl")
    counts = {"memos": len(memos), "pairs": len(pairs), "responses": len(responses)}
    said = "Wrote {pairs:,} pairs and {responses:,} responses to {0}; memos that opt in: {memos:,}.\n"
    write_result(as_json(counts) if format == "json" else said.format(output, **counts), None)
    return 0
