"""The results for a terminal or a text file."""

import textwrap
from collections.abc import Iterator, Sequence

from citeground.evaluation.output import wording
from citeground.evaluation.output.flagged import flagged_citations
from citeground.evaluation.output.notes import cautions, graph_warning, notes
from citeground.evaluation.output.wording import SCORE_TITLES, TITLES, TYPE_TITLES, count, counted, decimal
from citeground.evaluation.results import Results
from citeground.evaluation.scores import CLASS_TITLES, Existence
from citeground.reports.terminal import printable

_WIDTH = 110
_LONGEST_NAME = 32
_MOST_PAIRS, _MOST_FLAGS = 18, 10
_Table = list[Sequence[str]]


def render_text(results: Results) -> str:
    sections = [
        [wording.headline(results), wording.grounds(results)],
        textwrap.wrap(graph_warning(results) or "", _WIDTH),
        [line for caution in cautions(results) for line in textwrap.wrap(caution, _WIDTH)],
        [
            "SCORES of the responses that cite, with 95% intervals, and the best case where citations are undecided",
            *_table(_scores(results)),
        ],
        ["CITATIONS, and what those that CG flags turn out to be", *_table(_counts(results))],
        _rates(results),
        _with_silence(results),
        _domains(results),
        _comparisons(results),
        _worst(results),
        ["NOTES", *_paragraphs([*notes(results), *(wording.correlations(results) if results.method.size else ())])],
        [f"{counted(len(results.rejects), 'row')} could not be read, and no score includes them."]
        if results.rejects
        else [],
        [wording.gate(results), *_paragraphs(list(map(str, results.misses)))] if results.thresholds else [],
    ]
    return "\n\n".join("\n".join(map(printable, lines)) for lines in sections if lines and lines != ["NOTES"]) + "\n"


def _scores(results: Results) -> _Table:
    rows: _Table = [["system", *SCORE_TITLES.values()]]
    for name, summary in results.systems.items():
        figures = [summary.figures[score] for score in SCORE_TITLES]
        rows.append([name, *(decimal(figure.value) for figure in figures)])
        spans = [wording.span(figure.interval) for figure in figures]
        beneath = spans, list(map(wording.best_case, figures)), list(map(wording.sample, figures))
        rows.extend(["", *cells] for cells in beneath if any(cells))
    return rows


def _counts(results: Results) -> _Table:
    classes = CLASS_TITLES.values()
    rows: _Table = [["system", "responses", "no-cite", "citations", "density", "in graph", "flagged", *classes]]
    for name, own in results.systems.items():
        counts = [count(own.responses), count(own.no_cite), count(own.citations)]
        split = [own.verified, own.flagged, *(own.flags[found] if own.flags else None for found in Existence)]
        rows.append([name, *counts, decimal(own.figures["density"].value, 1), *map(count, split)])
    return rows


def _with_silence(results: Results) -> list[str]:
    rows: _Table = [["system", TITLES["cg"], "95% interval", "n", "no-cite"]]
    for name, own in results.systems.items():
        if (cg := own.figures["cg"]).value is not None:
            rows.append([name, decimal(cg.value), wording.span(cg.interval), count(cg.whole), count(own.no_cite)])
    return _section("THE PAPER'S CG, which a system can earn by citing nothing", rows, names=1)


def _rates(results: Results) -> list[str]:
    rows: _Table = [["system", "type", "of citations", "checked", "wrong", "suspect", "of responses"]]
    for name, summary in results.systems.items():
        figures = summary.figures
        for place, kind in enumerate(kind for kind in TYPE_TITLES if figures[kind].whole):
            grades = (round(figures[f"{kind}.{grade}"].part) for grade in ("wrong", "suspect"))
            counts = map(count, (figures[kind].checked, *grades))
            of_citations, of_responses = wording.rate(figures[kind]), wording.rate(figures[f"{kind}.responses"])
            rows.append(["" if place else name, TYPE_TITLES[kind], of_citations, *counts, of_responses])
    title = "HALLUCINATION RATES, among the citations flagged or known to exist, with ranges and repeats counted once"
    key = ["Only those under “checked” could be tested for that type.", wording.TYPE_1]
    return [title, *_table(rows, names=2), *_paragraphs(key)] if len(rows) > 1 else []


def _domains(results: Results) -> list[str]:
    rows: _Table = [["system", "domain", "responses", *(TITLES[score] for score in wording.BY_DOMAIN)]]
    for name, domains in results.domains.items():
        for place, (domain, own) in enumerate(domains.items()):
            figures = (own.figures[score] for score in wording.BY_DOMAIN)
            spreads = (wording.spread(each) + (f" ({each.whole:,})" if each.whole else "") for each in figures)
            rows.append(["" if place else name, domain, count(own.responses), *spreads])
    return _section("DOMAINS, mean ± standard deviation (n)", rows, names=2)


def _comparisons(results: Results) -> list[str]:
    made = [pair for pair in results.comparisons if pair.p is not None]
    shown = made if len(made) <= _MOST_PAIRS else [pair for pair in made if pair.is_significant][:_MOST_PAIRS]
    rows: _Table = [["A", "B", "score", "questions", "A − B", "p (Holm)"]]
    for pair in shown:
        p = wording.p_value(pair.p_holm) + (" *" if pair.is_significant else "  ")
        rows.append([pair.a, pair.b, TITLES[pair.score], count(pair.questions), wording.difference(pair), p])
    lines = ["PAIRED COMPARISONS (* p < 0.05)", *(_table(rows, names=3) if shown else ())]
    if not made:
        lines.append("  No two systems have a score on two or more of the same questions.")
    elif len(shown) < len(made):
        significant = sum(pair.is_significant for pair in made)
        lines.append(f"  {significant:,} of {len(made):,} differences are significant; JSON and HTML have them all.")
    return lines if results.comparisons else []


def _worst(results: Results) -> list[str]:
    faulted = [each for each in flagged_citations(results) if each.scored.citation.verdict.is_flag]
    lines = [
        f"{each.scored.citation.verdict}: {each.title} [{each.first.response.place}"
        f"{f' and {more:,} more' if (more := each.systems.total() - 1) else ''}]. {each.findings[0].message}"
        for each in faulted[:_MOST_FLAGS]
    ]
    if len(faulted) > _MOST_FLAGS:
        lines.append(f"And {len(faulted) - _MOST_FLAGS:,} more: --output report.html shows them with evidence.")
    return ["WRONG AND SUSPECT CITATIONS", *_paragraphs(lines)] if lines else []


def _section(title: str, rows: _Table, names: int) -> list[str]:
    return [title, *_table(rows, names)] if len(rows) > 1 else []


def _table(rows: _Table, names: int = 1) -> Iterator[str]:
    """The first `names` columns are words, set left. The rest are figures, set right."""
    cells = [[*map(_shortened, row[:names]), *row[names:]] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (cell.ljust(widths[n]) if n < names else cell.rjust(widths[n]) for n, cell in enumerate(row))
        yield ("  " + "  ".join(padded)).rstrip()


def _shortened(name: str) -> str:
    """In the middle: the names of two versions of a model differ at the end."""
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"


def _paragraphs(texts: Sequence[str]) -> list[str]:
    wrapper = textwrap.TextWrapper(_WIDTH, "  ", "    ", break_long_words=False, break_on_hyphens=False)
    return [line for text in texts for line in wrapper.wrap(text)]
