"""A citation's and a response's scores as flat records, for JSON and CSV alike."""

from citeground.evaluation.scores import ScoredCitation, ScoredResponse


def origin(scored: ScoredResponse) -> dict[str, object]:
    response = scored.response
    return {
        "system": response.system,
        "id": response.id or None,
        "place": response.place,
        "domain": response.domain or None,
        "date": response.day.isoformat(),
        "query": response.query or None,
    }


def values(scored: ScoredCitation | ScoredResponse) -> dict[str, object]:
    return {name: score.value for name, score in scored.scores.items()}


def best_cases(scored: ScoredResponse) -> dict[str, float | None]:
    return {name: None if score.value is None else score.best for name, score in scored.scores.items()}


def reasons(scored: ScoredCitation | ScoredResponse) -> dict[str, str]:
    return {name: score.reason for name, score in scored.scores.items() if score.reason}


def citation_record(scored: ScoredCitation) -> dict[str, object]:
    citation = scored.citation
    return {
        "key": citation.key,
        "label": citation.label,
        "name": citation.name,
        "text": citation.text,
        "start": citation.start,
        "end": citation.end,
        **values(scored),
        "decisions": scored.decisions,
        "existence": scored.existence,
        "verdict": citation.verdict,
        "link": citation.link,
    }
