"""Turn a cluster's opinions into its texts, whether they come from the API or the bulk files."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from citeground.corpus.sources.courtlistener.records import cluster_record
from citeground.corpus.sources.opinion_markup import Pages, read_markup
from citeground.model.authority import Provenance, Text, TextKind

COMBINED = "010combined"
_KINDS = {
    "015unamimous": TextKind.MAJORITY,  # So spelt by CourtListener.
    "020lead": TextKind.MAJORITY,
    "025plurality": TextKind.PLURALITY,
    "030concurrence": TextKind.CONCURRENCE,
    "035concurrenceinpart": TextKind.CONCURRENCE_IN_PART,
    "040dissent": TextKind.DISSENT,
}
# CourtListener makes the first from the best of the others.
MARKUP_COLUMNS = "html_with_citations xml_harvard xml_scan html_columbia html_lawbox html_anon_2020 html"
# A combined text also has the caption and headnotes, and in old reports the arguments of counsel.
_SHARE_OF_THE_WHOLE = 0.75
_PROBE, _ALIKE = 64, 80


class Opinion(NamedTuple):
    type: str
    author: str | None
    body: str
    pages: Pages


def read_opinion(type: str, author: str, is_per_curiam: bool, markups: Sequence[str], plain: str) -> Opinion:
    """`markups` are in the order of `MARKUP_COLUMNS`."""
    return Opinion(type, author.strip() or ("Per Curiam" if is_per_curiam else None), *_read(markups, plain))


def cluster_texts(cluster: int | str, opinions: Iterable[Opinion], source: Provenance) -> list[Text]:
    combined: dict[str, Text] = {}
    split: dict[str, Text] = {}
    for type, author, body, pages in opinions:
        if body:
            kind = _KINDS.get(type, TextKind.OPINION)
            text = Text(of=cluster_record(cluster), kind=kind, body=body, source=source, author=author, pages=pages)
            (combined if type == COMBINED else split).setdefault(body, text)
    return _once_each(list(combined.values()), list(split.values()))


def _read(markups: Sequence[str], plain: str) -> tuple[str, Pages]:
    for markup in filter(None, markups):
        # Plain text is marked up as a `pre` that stops and starts at each citation, which is no paragraph's end.
        if not (markup.startswith("<pre") and plain.strip()):
            body, pages = read_markup(markup)
            if body:
                return body, pages
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", plain))
    return "\n".join(filter(None, paragraphs)), ()


def _once_each(combined: list[Text], split: list[Text]) -> list[Text]:
    """The split opinions say who wrote what, so they replace a combined text that they make up."""
    kept = []
    for whole in combined:
        repeated = [text for text in split if _is_within(text.body, whole.body)]
        if sum(len(text.body) for text in repeated) < _SHARE_OF_THE_WHOLE * len(whole.body):
            kept.append(whole)
            split = [text for text in split if text not in repeated]
    return kept + split


def _is_within(part: str, whole: str) -> bool:
    """The two come from different scans, so their letters differ."""
    starts = (max(0, len(part) * quarter // 4 - _PROBE // 2) for quarter in (1, 2, 3))
    probes = [part[start : start + _PROBE] for start in starts]
    return sum(probe in whole or bool(fuzz.partial_ratio(probe, whole, score_cutoff=_ALIKE)) for probe in probes) > 1
