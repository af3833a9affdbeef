"""The results as a spreadsheet, with a row for each citation, response, domain or system."""

import csv
import io
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from citeground.evaluation.measures import MEASURES, RATES, SCORES, TYPES, counted_once, ratios, was_checked
from citeground.evaluation.output.records import best_cases, citation_record, origin, reasons, values
from citeground.evaluation.scores import COMPONENTS, Existence, Fault, ScoredResponse
from citeground.reports.as_csv import as_cell

if TYPE_CHECKING:
    from citeground.evaluation.results import Results
    from citeground.evaluation.summary import Summary

_Row = dict[str, object]
LEVELS = ("system", "domain", "response", "citation")
_ORIGIN = ("system", "id", "place", "domain", "date", "query")
_OF_A_CITATION = ("key", "label", "name", "text", "start", "end", *COMPONENTS, "decisions", "existence", "verdict")


def render_csv(results: "Results", level: str) -> str:
    """Opens with a byte order mark, without which Excel garbles § and Cyrillic. An empty cell is an undecided score."""
    rows = list(_rows(results, level))
    # There are always responses, but there may be no citation to take the headings from.
    columns = [*_ORIGIN, *_OF_A_CITATION, *Fault, "link", "findings", "reasons"] if level == "citation" else rows[0]
    output = io.StringIO()
    writer = csv.DictWriter(output, list(columns))
    writer.writeheader()
    writer.writerows({column: as_cell(value) for column, value in row.items()} for row in rows)
    return "\ufeff" + output.getvalue()


def _rows(results: "Results", level: str) -> Iterator[_Row]:
    if level in ("system", "domain"):
        for system, summary in results.systems.items():
            groups = (results.domains[system] or {"": summary}) if level == "domain" else {"": summary}
            for domain, own in groups.items():
                yield {"system": system, **({"domain": domain} if level == "domain" else {}), **_summary(own)}
        return
    for scored in results.responses:
        if level == "response":
            best = {f"{name}_best": value for name, value in best_cases(scored).items()}
            yield {
                **origin(scored),
                **values(scored),
                **best,
                **_counts(scored),
                "reasons": _in_a_cell(reasons(scored)),
            }
        for each in scored.citations if level == "citation" else ():
            findings = " ".join(finding.message for finding in each.citation.findings)
            said = {"findings": findings, "reasons": _in_a_cell(reasons(each))}
            yield {**origin(scored), **citation_record(each), **{f.value: v for f, v in each.faults.items()}, **said}


def _counts(scored: ScoredResponse) -> _Row:
    """Of faults, where there was anything to find them in."""
    added, groups = ratios(scored), counted_once(scored)
    flags = [each.is_ungrounded for each in scored.citations if each.scores["cg"].value is not None]
    row: _Row = {"citations": len(scored.citations), "flagged": sum(flags) if flags else None}
    return row | {name: added[name][0] if any(was_checked(each, name) for each in groups) else None for name in TYPES}


def _summary(summary: "Summary") -> _Row:
    row: _Row = {name: getattr(summary, name) for name in ("responses", "no_cite", "citations", "no_address")}
    row |= {"verified": summary.verified, "flagged": summary.flagged}
    row |= {f"flagged_{found}": summary.flags[found] if summary.flags else None for found in Existence}
    for name in MEASURES:
        figure = summary.figures[name]
        row[name] = figure.value
        if not name.endswith((".wrong", ".suspect")):
            row[f"{name}_low"], row[f"{name}_high"] = figure.interval or (None, None)
        if name in SCORES:
            row[f"{name}_best"], row[f"{name}_n"] = figure.best, figure.whole
        if name in COMPONENTS:
            row[f"{name}_sd"], row[f"{name}_undecided"] = figure.sd, summary.citations - summary.decided(name)
        elif name in RATES and not name.endswith((".wrong", ".suspect")):
            row[f"{name}_n"], row[f"{name}_checked"] = figure.whole, figure.checked
    unknown = {name: figure.reason for name, figure in summary.figures.items() if figure.reason and "." not in name}
    return row | {"authorities": summary.authorities, "reasons": _in_a_cell(unknown)}


def _in_a_cell(why: Mapping[str, str]) -> str:
    return "; ".join(f"{name}: {reason}" for name, reason in why.items())
