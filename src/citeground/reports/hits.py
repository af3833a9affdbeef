"""The results of a search, for a terminal or as JSON."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

from citeground.model.language import phrase
from citeground.reports.as_json import as_json
from citeground.reports.terminal import printable
from citeground.retrieval.entry import Entry, EntryKind
from citeground.retrieval.hit import Hit

_LONGEST_PASSAGE = 600
_MARGIN = "    "


def hits_as_text(hits: Sequence[Hit], width: int) -> str:
    return "\n".join("".join(f"{line}\n" for line in _lines(rank, hit, width)) for rank, hit in enumerate(hits, 1))


def _lines(rank: int, hit: Hit, width: int) -> Iterator[str]:
    entry = hit.entry
    is_news = entry.name and not (hit.label and entry.name in hit.label)
    title = (
        ", ".join(filter(None, (entry.name if is_news else None, hit.label)))
        or f"{entry.kind.capitalize()} {entry.record}"
    )
    meaning = None if hit.similarity is None else f"similarity {hit.similarity:.2f}"
    facts = entry.kind, hit.court, when_in_words(entry), f"score {hit.score:.2f}", meaning
    words = hit.status.words
    passage = textwrap.shorten(hit.passage, _LONGEST_PASSAGE, placeholder=" …")
    paragraphs = [
        f"{title}{f'  [{hit.key}]' if hit.key else ''}",
        "; ".join(filter(None, facts)),
        f"{'NOT IN FORCE: ' + words if hit.status.is_in_force is False else words[:1].upper() + words[1:]}.",
        f"{f'From the {hit.opinion}: ' if hit.opinion else ''}“{passage}”",
        hit.link or f"Source: {entry.source}",
    ]
    for number, paragraph in enumerate(paragraphs):
        yield from textwrap.wrap(
            printable(paragraph),
            max(width, 40),
            initial_indent=_MARGIN if number else f"{rank:>2}. ",
            subsequent_indent=_MARGIN,
            break_long_words=False,
            break_on_hyphens=False,
        )


def when_in_words(entry: Entry) -> str | None:
    if not entry.first:
        return None
    if entry.kind is EntryKind.PROVISION:
        return phrase("wording of {day}", day=entry.first)
    return str(entry.first if entry.first == entry.last else entry.first.year)


def hits_as_json(hits: Sequence[Hit], heading: Mapping[str, object]) -> str:
    return as_json({**heading, "hits": list(map(hit_fields, hits))})


def hit_fields(hit: Hit) -> dict[str, object]:
    entry = hit.entry
    is_case = entry.kind is not EntryKind.PROVISION
    return {
        "kind": entry.kind,
        "id": entry.record,
        "key": hit.key,
        "parallel": entry.keys[1:],
        "name": entry.name,
        "label": hit.label,
        "jurisdiction": entry.jurisdiction,
        "court": hit.court,
        "date": entry.first if is_case and entry.first == entry.last else None,
        "year": entry.first.year if is_case and entry.first else None,
        "edition": None if is_case else {"from": entry.first, "to": entry.last},
        "score": round(hit.score, 4),
        "similarity": None if hit.similarity is None else round(hit.similarity, 4),
        "in_force": hit.status.is_in_force,
        "status": hit.status.words,
        "passage": hit.passage,
        "opinion": hit.opinion,
        "source": entry.source,
        "link": hit.link,
    }
