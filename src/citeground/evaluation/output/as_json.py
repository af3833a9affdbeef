"""The results as JSON. Fields are added over time, but none is removed or changes its meaning."""

from dataclasses import asdict

from citeground.evaluation.measures import RATES, SCORES
from citeground.evaluation.output.notes import cautions, graph_warning, notes
from citeground.evaluation.output.records import best_cases, citation_record, origin, reasons, values
from citeground.evaluation.resampling import CONFIDENCE
from citeground.evaluation.results import Method, Results
from citeground.evaluation.scores import ScoredCitation, ScoredResponse
from citeground.evaluation.summary import Figure, Summary
from citeground.reports.as_json import as_json


def render_json(results: Results) -> str:
    systems = {
        name: _summary(summary)
        | {
            "domains": {domain: _summary(own) for domain, own in results.domains[name].items()},
            "coverage": list(map(asdict, results.curves[name])),
        }
        for name, summary in results.systems.items()
    }
    gate = {
        "passed": not results.misses and not results.rejects,
        "thresholds": list(map(asdict, results.thresholds)),
        "misses": [asdict(miss) | {"message": str(miss)} for miss in results.misses],
    }
    return as_json(
        {
            "systems": systems,
            "comparisons": [asdict(pair) | {"significant": pair.is_significant} for pair in results.comparisons],
            "density_correlation": {across: asdict(found) for across, found in results.correlations.items()},
            "gate": gate if results.thresholds else None,
            "method": _method(results.method),
            "graph_warning": graph_warning(results),
            "notes": [*cautions(results), *notes(results)],
            "rejects": list(map(asdict, results.rejects)),
            "responses": list(map(_response, results.responses)),
        }
    )


def _summary(summary: Summary) -> dict[str, object]:
    scores = {name: figure for name, figure in summary.figures.items() if name not in RATES}
    return {name: figure.value for name, figure in scores.items()} | {
        "no_cite": summary.no_cite,
        "responses": summary.responses,
        "citations": summary.citations,
        "no_address": summary.no_address,
        "authorities": summary.authorities,
        "verified": summary.verified,
        "flagged": summary.flagged,
        "flags": summary.flags,
        "distinct_flags": summary.distinct_flags,
        "existence": summary.existence,
        "reasons": {name: figure.reason for name, figure in scores.items() if figure.reason},
        "best": {name: scores[name].best for name in SCORES},
        "gated": {name: summary.gated[name] for name in scores},
        "intervals": {name: figure.interval for name, figure in scores.items()},
        "sd": {name: figure.sd for name, figure in scores.items() if figure.sd is not None},
        "n": {name: figure.whole for name, figure in scores.items()},
        "undecided": summary.undecided,
        "rates": {name: _rate(summary.figures[name]) | {"gated": summary.gated[name]} for name in RATES},
    }


def _rate(figure: Figure) -> dict[str, object]:
    rate = {"rate": figure.value, "count": round(figure.part), "n": figure.whole, "checked": figure.checked}
    return {**rate, "interval": figure.interval, "reason": figure.reason}


def _method(method: Method) -> dict[str, object]:
    return {
        "graph": {"url": method.graph, **asdict(method.size)} if method.size else None,
        "graph_only": method.graph_only,
        "similar": {"k": method.k, "search": method.search, "searched": method.searched},
        "bootstrap": {**asdict(method.resampler), "confidence": CONFIDENCE},
    }


def _response(scored: ScoredResponse) -> dict[str, object]:
    citations = list(map(_citation, scored.citations))
    return (
        origin(scored)
        | values(scored)
        | {"best": best_cases(scored), "reasons": reasons(scored), "citations": citations}
    )


def _citation(scored: ScoredCitation) -> dict[str, object]:
    findings = [
        {name: getattr(finding, name) for name in ("rule", "severity", "message", "evidence")}
        for finding in scored.citation.findings
    ]
    return citation_record(scored) | {"reasons": reasons(scored), "types": scored.faults, "findings": findings}
