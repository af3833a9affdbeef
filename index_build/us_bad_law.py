"""The part of the index that holds bad law: a model-written table, and what the citator reads in real opinions."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from citeground.checks.evidence.history import Citator, Derived
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.layers import BUILTIN_FOLDER, Corpus
from citeground.corpus.store.reader import Store
from citeground.corpus.sync.importing import import_files
from citeground.model.history import Invalidation, NamedTreatment, RevisionKind, TreatmentKind
from citeground.model.keys import is_docket, is_open
from index_build.rows import Row
from index_build.us_sources import HISTORY_IN_OPINIONS, KNOWN_BAD_LAW

INPUTS = {
    KNOWN_BAD_LAW: (),
    HISTORY_IN_OPINIONS: ("us/opinions/modern.jsonl.xz", "us/opinions/scotus_treated.jsonl.xz"),
}
TABLE = Path(__file__).parent / "data/bad_law.toml"
_SUPREME_COURT = "scotus"


def facts(data: Path) -> Iterator[NamedTreatment | Invalidation]:
    """The citator weighs what it reads against `us_cases`, which must be built first."""
    table = tomllib.loads(TABLE.read_text(encoding="utf-8"))
    tabled = list(map(_treatment, table["cases"]))
    yield from tabled
    yield from map(_invalidation, table["provisions"])
    with TemporaryDirectory() as scratch:
        files = [data / name for name in INPUTS[HISTORY_IN_OPINIONS]]
        day = HISTORY_IN_OPINIONS.as_of
        import_files("jsonl", files, CorpusFolder(Path(scratch)), reject=lambda _place, _cause: None, as_of=day)
        yield from read_by_the_citator(Store(Path(scratch, "own.sqlite")), {each.key for each in tabled})


def _treatment(row: Row) -> NamedTreatment:
    return NamedTreatment(
        key=f"us:{row['cite']}",
        name=row["name"],
        kind=TreatmentKind(row["kind"]),
        by_name=row["by"],
        by_key=f"us:{row['by_cite']}" if "by_cite" in row else None,
        on=row["on"],
        point=row["point"],
        source=KNOWN_BAD_LAW,
    )


def _invalidation(row: Row) -> Invalidation:
    return Invalidation(
        key=f"us:{row['cite']}",
        pin=row["pin"],
        kind=RevisionKind(row["kind"]),
        by=f"{row['by']}, {row['by_cite']} ({row['on'].year})",
        on=row["on"],
        point=row["point"],
        until=row.get("until"),
        source=KNOWN_BAD_LAW,
    )


def read_by_the_citator(opinions: Store, tabled: set[str]) -> Iterator[NamedTreatment]:
    """One treatment for each lower court's case that the table lacks. No sentence of an opinion is kept."""
    index = Store(BUILTIN_FOLDER / "us_cases.sqlite", is_frozen=True)
    citator, done = Citator("us", Corpus([opinions, index])), set(tabled)
    for key in opinions.remarked_keys():
        for about in dict.fromkeys(remark.about for remark in opinions.remarks(key)):
            case = citator.resolved(about)
            if not case.keys or is_open(key) or is_docket(key) or done.intersection(case.keys):
                continue
            # The Supreme Court's overrulings are well listed, so a report of another is likely a slip or a misprint.
            if case.court == _SUPREME_COURT:
                continue
            if found := [each for each in citator.treatments(case) if _is_firm(each)]:
                # An account that says "in part" is the fuller one.
                told = min(found, key=lambda each: (each.kind.ends_the_case, not each.by_name, each.on, each.kind.rank))
                done.update(case.keys)
                yield _bare(told, case.keys[0], case.names[0])


def _is_firm(treatment: Derived) -> bool:
    """A reader has no sentence to weigh, so she needs the citation and year of the decision that did it."""
    by = treatment.by_key
    return treatment.kind.is_bad_law and bool(by and not is_docket(by) and not is_open(by) and treatment.actor.year)


def _bare(told: Derived, key: str, name: str) -> NamedTreatment:
    """The names that a court wrote are cleaner than those of some lists."""
    about, by = told.remark.about, told.remark.by
    return NamedTreatment(
        key=key,
        name=about.name or name,
        kind=told.kind,
        by_name=(by.name or "") if by else told.by_name,
        by_key=told.by_key,
        on=told.actor.latest_day or told.on,
        source=HISTORY_IN_OPINIONS,
    )
