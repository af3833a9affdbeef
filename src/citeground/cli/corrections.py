"""`citeground corrections`."""

import json
import os
from pathlib import Path

import click

from citeground.cli import options
from citeground.cli.output import prepare_folder, write_result, write_results
from citeground.cli.service_database import opened
from citeground.model.errors import CitegroundError
from citeground.model.files import refuse_to_overwrite
from citeground.reports.as_json import as_json

_PAIRS, _RESPONSES = "pairs.jsonl", "responses.jsonl"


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
    for name in _PAIRS, _RESPONSES:
        refuse_to_overwrite(output / name, [])
    # An earlier export left both files. One alone is somebody's own work, such as the responses of `eval run`.
    if len(found := [name for name in (_PAIRS, _RESPONSES) if os.path.lexists(output / name)]) == 1:
        raise CitegroundError(f"{output}: has a {found[0]} that would be replaced; name a new folder")
    with opened(database) as held:
        from citeground.service.audit.log import OPERATOR, append
        from citeground.service.review.training_data import opted_in, pairs_of, response_of

        with held.reading() as connection:
            memos = opted_in(connection)
            pairs = [pair for memo in memos for pair in pairs_of(connection, memo)]
            responses = [row for memo in memos if (row := response_of(connection, memo))]
        prepare_folder(output)
        with held.writing() as connection:
            for id in sorted({row["id"] for row in pairs + responses}):
                append(connection, OPERATOR, "corrections-exported", memo=id)
    write_results({_PAIRS: _lines(pairs), _RESPONSES: _lines(responses)}, output)
    counts = {"memos": len(memos), "pairs": len(pairs), "responses": len(responses)}
    said = "Wrote {pairs:,} pairs and {responses:,} responses to {0}; memos that opt in: {memos:,}.\n"
    write_result(as_json(counts) if format == "json" else said.format(output, **counts))
    return 0


def _lines(rows: list[dict[str, str]]) -> str:
    return "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows)
