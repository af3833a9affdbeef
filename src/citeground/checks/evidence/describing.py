"""Put a case, or its source, into a finding's words and evidence."""

from collections.abc import Sequence
from dataclasses import replace

from citeground.checks.evidence.namesakes import distinct
from citeground.model.authority import YOUR_FILE, Case, Provenance
from citeground.model.finding import Rule
from citeground.model.keys import address, is_docket, split_key
from citeground.model.language import capitalized, joined, phrase, stored
from citeground.model.observation import Observation
from citeground.model.report import MATCHED_BY_NAME

NAMESAKES_SHOWN = 2
_NAMESAKES_IN_EVIDENCE = 5


def describe(case: Case, with_address: bool = True, like: str | None = None) -> str:
    """The case as a lawyer would cite it, by its address in the volume of `like` if it has one there."""
    key = next((key for key in case.keys if like and split_key(key)[0] == split_key(like)[0]), case.keys[0])
    place = "No." + key.partition(" No.")[2] if is_docket(key) else address(key)
    return case.name + (f", {place}" if with_address else "") + (f" ({case.year})" if case.year else "")


def in_a_file(case: Case) -> str:
    """What to add to a fact that rests on a user's file."""
    return phrase(", in {source}", source=stored(case.source.title)) if case.source.is_a_file else ""


def case_evidence(case: Case) -> dict[str, object]:
    facts: dict[str, object] = {"name": case.name, "keys": list(case.keys), "year": case.year, "court": case.court}
    return facts | source_evidence(case.source)


def source_evidence(source: Provenance) -> dict[str, object]:
    return {"source": source.title, "source_date": source.as_of.isoformat()}


def not_covered(fact: str, source: Provenance | None = None) -> Observation:
    """Only the reader can settle it. `source` is the list that falls short, if there is one."""
    evidence = source_evidence(source) if source else {}
    return Observation.unknown(Rule.NOT_COVERED, fact, phrase("look it up yourself"), evidence=evidence)


def despite_a_file(gap: Observation, file: Provenance | None, label: str) -> Observation:
    """Say why a file that only its name ties to the citation leaves it unconfirmed."""
    if not file:
        return gap
    fact = phrase(
        "{file} shows no caption or citation, so it serves only to compare words, and cannot confirm {label}",
        file=capitalized(stored(file.title)),
        label=label,
    )
    evidence = {MATCHED_BY_NAME: file.title.removeprefix(YOUR_FILE)}
    if gap.evidence:
        return replace(gap, evidence={**gap.evidence, **evidence}, aside=sentences(gap.aside, joined("", (fact, "."))))
    advice = phrase("give a copy that shows them, or look it up yourself")
    return replace(gap, fact=fact, advice=advice, evidence=evidence)


def namesakes_hint(namesakes: Sequence[Case]) -> str:
    shown = dict.fromkeys(describe(case) for case in distinct(namesakes)[:NAMESAKES_SHOWN])
    return phrase("A case of that name is {cases}.", cases=joined(phrase("; another is "), shown)) if shown else ""


def namesakes_evidence(namesakes: Sequence[Case]) -> dict[str, object]:
    return {"same_name": list(map(case_evidence, distinct(namesakes)[:_NAMESAKES_IN_EVIDENCE]))} if namesakes else {}


def sentences(*said: str) -> str:
    return joined(" ", filter(None, said))
