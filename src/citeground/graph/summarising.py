"""Total the edges, once for each change, so that no question about an authority has to read them."""

import hashlib
from dataclasses import replace

from citeground.graph.database import Database, quoted
from citeground.graph.folder import GraphFolder
from citeground.graph.identity import official_reports
from citeground.graph.manifest import UNDATED, Manifest, Summary

SUMMARY_TABLES = ("aliases", "authorities", "authority_years", "years")

# An address belongs to the one that most decisions write beside it, so that a slip in one cannot join two cases.
# Each step leads to a more official address, so there is no cycle. A stored pair may lead away from the official
# reports, and is turned round.
_ALIASES = """
    WITH RECURSIVE
    pairs AS (
        SELECT *, regexp_full_match(address, {0}) AND NOT regexp_full_match(authority, {0}) AS is_backward
        FROM parallels
    ),
    votes AS (
        SELECT if(is_backward, authority, address) AS address, if(is_backward, address, authority) AS authority,
               sum(decisions) AS decisions
        FROM pairs GROUP BY 1, 2
    ),
    steps AS (SELECT address, first(authority ORDER BY decisions DESC, authority) AS authority FROM votes GROUP BY 1),
    paths AS (
        SELECT * FROM steps
        UNION SELECT paths.address, steps.authority FROM paths JOIN steps ON paths.authority = steps.address
    ),
    ends AS (SELECT * FROM paths WHERE authority NOT IN (SELECT address FROM steps))
    SELECT * FROM (SELECT * FROM ends UNION SELECT authority, authority FROM ends) ORDER BY address
"""
_AUTHORITY_YEARS = """
    SELECT authority, year, count(*) AS decisions, sum(citations)::BIGINT AS citations
    FROM edges GROUP BY ALL ORDER BY authority, year
"""
_AUTHORITIES = f"""
    WITH
    votes AS (
        SELECT coalesce(aliases.authority, names.authority) AS authority, kind, name, sum(decisions) AS decisions
        FROM names LEFT JOIN aliases ON names.authority = address GROUP BY ALL
    ),
    named AS (
        SELECT authority, min(kind) AS kind, first(name ORDER BY name IS NULL, decisions DESC, name) AS name
        FROM votes GROUP BY 1
    ),
    cited AS (
        SELECT authority, sum(decisions) AS decisions, sum(citations) AS citations,
               min(nullif(year, {UNDATED})) AS first_year, max(nullif(year, {UNDATED})) AS last_year
        FROM authority_years GROUP BY 1
    )
    SELECT authority, coalesce(named.kind, counts.kind) AS kind, name,
           coalesce(cited.decisions, 0)::BIGINT AS decisions, coalesce(cited.citations, 0)::BIGINT AS citations,
           first_year, last_year,
           coalesce(counts.decisions, 0) AS published_decisions, coalesce(counts.citations, 0) AS published_citations
    FROM cited LEFT JOIN named USING (authority) FULL JOIN counts USING (authority) ORDER BY authority
"""
_YEARS = "SELECT year, count(*) AS decisions FROM decisions GROUP BY 1 ORDER BY 1"
_TOTALS = """
    SELECT count(*), coalesce(sum(decisions), 0), coalesce(list_sort(list(DISTINCT split_part(authority, ':', 1))), [])
    FROM authorities
"""


def summarise(folder: GraphFolder, manifest: Manifest) -> Manifest:
    """Show readers all that has been committed."""
    if manifest.is_summarised:
        return manifest
    batches = manifest.batches
    name = hashlib.sha256(repr([manifest.counts, *(batch.name for batch in batches)]).encode()).hexdigest()[:16]
    database = Database(folder)

    def write(table: str, query: str) -> None:
        database.save(query, folder.table(f"summary/{name}", table))
        database.attach(table, [folder.table(f"summary/{name}", table)])

    try:
        database.attach("parallels", [folder.table("parallels", b.name) for b in batches if b.has_aliases], "parallels")
        database.attach("names", [folder.table("names", b.name) for b in batches if b.decisions], "names")
        database.attach("counts", [folder.table("counts", manifest.counts)] if manifest.counts else [], "counts")
        database.attach_by_year("decisions", "decisions", batches)
        write("aliases", _ALIASES.format(quoted(official_reports())))
        database.attach_edges(batches)
        write("authority_years", _AUTHORITY_YEARS)
        write("authorities", _AUTHORITIES)
        write("years", _YEARS)
        [(authorities, edges, jurisdictions)] = database.rows(_TOTALS)
    finally:
        database.close()
    summary = Summary(
        name=name,
        batches=len(batches),
        counts=manifest.counts,
        decisions=sum(batch.decisions for batch in batches),
        authorities=authorities,
        edges=edges,
        jurisdictions=jurisdictions,
    )
    folder.commit(replace(manifest, summary=summary))
    # The one before stays, for a reader that has it open.
    for older, _ in (folder.root / "summary").listing():
        if older.name not in (name, manifest.summary and manifest.summary.name):
            older.fs.rm(older.path, recursive=True)
    return replace(manifest, summary=summary)
