"""Treatment derived from opinions: single sentences, labelled pairs of cases, and what it adds to an import."""

import ast
import csv
import hashlib
import json
import random
import sqlite3
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.data_sets import Row, misses, ratio, read_rows
from citeground.checks.evidence.history import Citator, Decision, Derived
from citeground.corpus.citator.cues import cues
from citeground.corpus.citator.reading import citations_in
from citeground.corpus.citator.remarks import remarks_in
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.store.reader import Store
from citeground.corpus.sync.importing import import_files
from citeground.model.history import Cited, TreatmentKind
from citeground.model.protocols import Holdings

HALVES = ("development", "held-out")
_SEED = "treatment"
_SAMPLE = 30
# The sentence set counts every rejection of a precedent, but not a reversal on appeal.
_NO_REJECTION = (TreatmentKind.REVERSED, TreatmentKind.VACATED, TreatmentKind.DISTINGUISHED)
_OVERRULES = ("overruled", "abrogated", "apparently overruled")

_Counts = Counter[tuple[bool, bool]]


def half_of(name: str) -> str:
    return HALVES[hashlib.sha256(f"{_SEED}:{name}".encode()).digest()[0] % 2]


def sentences(data: Path, halves: Sequence[str] = HALVES) -> dict[str, Mapping[str, float | None]]:
    """They are in lower case and often cut short, so this measures the cues and not who is overruled."""
    counts: dict[str, _Counts] = {half: Counter() for half in halves}
    with (data / "eval/overruling_sentences.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if (half := half_of(sentence := row["sentence1"])) in halves:
                found = any(cue.kind not in _NO_REJECTION for cue in cues(sentence))
                _count(counts[half], half, row["label"] == "1", found, sentence)
    return _figures(counts)


def pairs(data: Path, halves: Sequence[str] = HALVES) -> dict[str, Mapping[str, float | None]]:
    """A pair is found if the citing case itself overrules or abrogates the cited one: wholly, in part or apparently."""
    labelled = [
        row
        for row in read_rows(data / "eval/treatment_labels.jsonl.xz")
        if (row["Final_Label"] == "Overruled") == (row["overruled"] == "yes")
        and half_of(row["citing_cluster_id"]) in halves
    ]
    ids = {row["citing_cluster_id"] for row in labelled}
    citing = {
        str(row["cl_cluster_id"]): row
        for row in read_rows(data / "us/opinions/scotus_treated.jsonl.xz")
        if str(row["cl_cluster_id"]) in ids
    }
    counts: dict[str, _Counts] = {half: Counter() for half in halves}
    outright: dict[str, _Counts] = {half: Counter() for half in halves}
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "citing.jsonl")
        fields = ("name", "year", "citations", "opinions")
        rows = ({"id": number} | {field: row[field] for field in fields} for number, row in citing.items())
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        with _imported([path]) as folder, folder.snapshot() as corpus:
            for row in labelled:
                half, found = half_of(row["citing_cluster_id"]), _overruling(row, corpus)
                pair = f"{row['citing_decision_name']} of {row['cited_decision_name']} ({row['Final_Label']})"
                said = found.remark.sentence if found else ""
                _count(counts[half], half, row["overruled"] == "yes", bool(found), f"{pair} {said}")
                is_stated = bool(found and found.kind is not TreatmentKind.APPARENTLY_OVERRULED)
                outright[half][row["overruled"] == "yes", is_stated] += 1
    return _figures(counts) | {f"{name}, without 'apparently'": each for name, each in _figures(outright).items()}


def _overruling(row: Row, corpus: Holdings) -> Derived | None:
    written = ast.literal_eval(row["cited_decision_citations"])
    keys = tuple(cited.key for each in written for cited in citations_in(f"A v. B, {each}") if cited.key)
    cited = Decision(keys=keys, names=(row["cited_decision_name"],), court="scotus")
    own = (
        each
        for each in Citator("us", corpus).treatments(cited)
        if not each.remark.by and each.kind.startswith(_OVERRULES)
    )
    said = (each for each in own if each.remark.said_in.endswith("/" + row["citing_cluster_id"]))
    return min(said, key=lambda each: each.kind.rank, default=None)


def citator(data: Path) -> dict[str, object]:
    """Import every opinion. With --misses, print a sample of the flags on cases that the built-in table lacks."""
    started = time.process_time()
    with _imported([data / "us/opinions"]) as folder, folder.snapshot() as corpus:
        importing, store = time.process_time() - started, Store(folder.store_path("own"))
        with closing(sqlite3.connect(store.path)) as db:
            keys = [key for (key,) in db.execute("SELECT DISTINCT key FROM remark ORDER BY 1")]
            records = [record for (record,) in db.execute("SELECT DISTINCT of FROM text")]
        deriving = 0.0
        for text in (text for record in records for text in store.texts(record)):
            started = time.process_time()
            remarks_in(text)
            deriving += time.process_time() - started
        gravest = list(gravest_treatments(keys, corpus))
        flags = [each for case, each in gravest if each.kind.ends_the_case and not _is_tabled(case, corpus)]
    for each in random.Random(_SEED).sample(flags, min(_SAMPLE, len(flags))):
        misses.info("%s %s by %s: %s", each.remark.about, each.words, each.actor.description, each.remark.sentence)
    return {
        "cpu_seconds_importing": round(importing, 1),
        "of_which_deriving": round(deriving, 1),
        "cases_by_gravest_treatment": Counter(each.kind.value for _, each in gravest),
        "flags_beyond_the_table": len(flags),
    }


def gravest_treatments(keys: Sequence[str], corpus: Holdings) -> Iterator[tuple[Decision, Derived]]:
    """One for each case, however many addresses it has."""
    seen: set[object] = set()
    for remark in (remark for key in keys for remark in corpus.remarks(key)):
        name = remark.about.name or (remark.speaker and remark.speaker.name if remark.is_on_appeal else None)
        case = Citator("us", corpus).resolved(Cited(key=remark.about.key, name=name, court=remark.about.court))
        marks = {*case.keys, (remark.about.name, remark.sentence)}
        if seen.isdisjoint(marks) and (found := list(Citator("us", corpus).treatments(case))):
            seen |= marks
            yield case, min(found, key=lambda each: each.kind.rank)


def _is_tabled(case: Decision, corpus: Holdings) -> bool:
    return any(map(corpus.treatments, case.keys))


@contextmanager
def _imported(paths: Sequence[Path]) -> Iterator[CorpusFolder]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = CorpusFolder(scratch)
        import_files("jsonl", paths, folder, reject=lambda place, cause: misses.info("%s: %s", place, cause))
        yield folder


def _count(counts: _Counts, half: str, is_labelled: bool, is_found: bool, what: str) -> None:
    counts[is_labelled, is_found] += 1
    if is_labelled != is_found and half == HALVES[0]:
        misses.info("%s: %s", "missed" if is_labelled else "extra", what)


def _figures(counts: Mapping[str, _Counts]) -> dict[str, Mapping[str, float | None]]:
    def scores(own: _Counts) -> dict[str, float | None]:
        both, labelled, found = own[True, True], own[True, True] + own[True, False], own[True, True] + own[False, True]
        rates = {"precision": ratio(both, found), "recall": ratio(both, labelled)}
        return {"rows": own.total(), "labelled": labelled, **rates, "f1": ratio(2 * both, labelled + found)}

    return {name: scores(own) for name, own in {**counts, "whole": sum(counts.values(), Counter())}.items()}
