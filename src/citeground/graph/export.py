"""Write one of a graph's tables as a single file, with parallel citations joined and decisions by their ids."""

import os
from pathlib import Path

from citeground.graph.counts import is_a_table_of_counts
from citeground.graph.database import quoted
from citeground.graph.manifest import UNDATED
from citeground.graph.places import Place, cause_of
from citeground.graph.register.dump import is_dump
from citeground.graph.store import Graph
from citeground.graph.years import EVERY_YEAR, Years
from citeground.model.errors import GraphError
from citeground.model.files import refuse_to_overwrite

# Spreadsheets keep only 15 digits of a number, so a decision's is written in hexadecimal, after a letter.
_DECISION = "printf('d%016x', decision) AS decision"
_YEAR = f"nullif(year, {UNDATED}) AS year"
_QUERIES = {
    "edges": f"""
        SELECT {_DECISION}, id, authority, citations, {_YEAR}
        FROM (SELECT * FROM edges WHERE {{0}})
        JOIN (SELECT decision, id FROM decisions WHERE {{0}}) USING (decision)""",
    "decisions": f"""
        SELECT {_DECISION}, id, name, court, day AS date, {_YEAR}, jurisdiction,
               array_to_string(keys, '; ') AS keys, source
        FROM decisions WHERE {{0}}""",
    "authorities": f"""
        SELECT authority, kind, name, coalesce(cited.decisions, 0) AS decisions,
               coalesce(cited.citations, 0) AS citations, cited.first_year, cited.last_year,
               published_decisions, published_citations
        FROM authorities LEFT JOIN (
            SELECT authority, sum(decisions)::BIGINT AS decisions, sum(citations)::BIGINT AS citations,
                   min(nullif(year, {UNDATED})) AS first_year, max(nullif(year, {UNDATED})) AS last_year
            FROM authority_years WHERE {{0}} GROUP BY 1
        ) cited USING (authority)
        WHERE cited.decisions > 0 OR {{1}} ORDER BY 4 DESC, published_decisions DESC, 1""",
    "years": f"SELECT authority, {_YEAR}, decisions, citations FROM authority_years WHERE {{0}} ORDER BY 1, 2",
}


def export(graph: Graph, table: str, years: Years, output: Place) -> None:
    """As CSV or Parquet, by the output's suffix."""
    query, database = _QUERIES[table].format(years.condition, years == EVERY_YEAR), graph.whole
    try:
        _refuse_to_harm(graph, output)
        if output.name.lower().endswith(".parquet"):
            database.save(query, output)
            return
        columns = [(name, kind) for name, kind, *_ in database.rows(f"DESCRIBE {query}")]
        # A spreadsheet runs a cell that opens like a formula, and without the byte order mark it garbles Cyrillic.
        cells = [rf"regexp_replace({n}, '^( *[=+@\t\r-])', '''\1')" if k == "VARCHAR" else n for n, k in columns]
        header = quoted("\ufeff" + ",".join(name for name, _ in columns) + "\n")
        options = f"FORMAT csv, HEADER false, PREFIX {header}, SUFFIX {quoted(chr(10))}"
        database.save(f"SELECT {', '.join(cells)} FROM ({query})", output, options)
    except OSError as error:
        raise GraphError(f"{output}: cannot be written ({cause_of(error)})") from error


def _refuse_to_harm(graph: Graph, output: Place) -> None:
    """A graph records which tables its decisions came from. Dumps and published counts are told by their columns."""
    real = os.path.realpath if output.is_local else str
    if real(str(output)).startswith(os.path.join(real(graph.url), "")):  # noqa: PTH118 - a URL too
        raise GraphError(f"{output}: is inside the graph; write it somewhere else")
    if not output.fs.isfile(output.path):
        return
    tables = [
        file for (file,) in graph.whole.rows("SELECT DISTINCT file_of(source) AS f FROM decisions WHERE f != source")
    ]
    if output.is_local:
        refuse_to_overwrite(Path(output.path), tables)
    if str(output) in tables or is_dump(output) or (output.is_local and is_a_table_of_counts(Path(output.path))):
        raise GraphError(f"{output}: is one of the inputs, and is not overwritten; name another file")
