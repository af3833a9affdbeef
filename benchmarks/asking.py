"""When `ask` refuses, and what `strict` makes of a scripted model's sound and faulty answers."""

import argparse
import json
import logging
import os
import random
import re
import tempfile
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks.data_sets import misses, ratio
from citeground import Checker, Draft, Guard, ask
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sync.importing import import_files
from citeground.guard.consulted import Consulted
from tests.llm.chat_server import completion
from tests.servers import Server

AS_OF = date(2025, 9, 22)
"""The day on which the Ukrainian codes were saved."""
_PLAIN_WORDS = re.compile(r"(?<=\s)(?:[^\W\d_]+,? ){9,24}[^\W\d_]+(?=[\s.,;])")
_SOUND = {
    "us": ("The rule is set out in {cite}.", "As the court put it, “{words}.” {cite}."),
    "ua": ("Це питання врегульовано ({cite}).", "Закон каже: «{words}» ({cite})."),
}


class Question(NamedTuple):
    country: str
    is_answerable: bool
    words: str


def questions(half: int) -> list[Question]:
    """Half 0 set the threshold."""
    listed = tomllib.loads((Path(__file__).parent / "labels/ask_questions.toml").read_text(encoding="utf-8"))
    return [
        Question(country, kind == "answerable", words)
        for country, kinds in listed.items()
        for kind, asked in kinds.items()
        for words in list(asked)[half::2]
    ]


@cache
def library(data: Path) -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory()
    for kind, path in ("rada", "ua/rada_html"), ("jsonl", "us/opinions"):
        import_files(kind, [data / path], CorpusFolder(folder.name), reject=lambda *_: None)
    return folder


def without_a_model(question: str, guard: Guard) -> Draft:
    with patch.dict(os.environ, CITEGROUND_LLM_URL="", CITEGROUND_LLM_MODEL=""):
        return ask(question, guard=guard, as_of=AS_OF)


def refusals(data: Path) -> dict[str, object]:
    guard, figures = Guard(checker=Checker(corpus=library(data).name)), {}
    for half, name in enumerate(("tuning", "held_out")):
        asked, refused = Counter[str](), Counter[str]()
        for question in questions(half):
            kind = "answerable" if question.is_answerable else "unanswerable"
            is_refused = without_a_model(question.words, guard).status == "refused"
            asked.update([kind, f"{question.country} {kind}"])
            refused.update([kind, f"{question.country} {kind}"] * is_refused)
        figures[name] = {kind: f"{refused[kind]} of {count}" for kind, count in asked.items()}
    return figures


def scripted(data: Path) -> dict[str, object]:
    """The share of each kind that comes through `ask` unchanged, and through a stream that is cut at random."""
    guard, reply = Guard(checker=Checker(corpus=library(data).name)), [""]
    tried, passed, streamed, dice = Counter[str](), Counter[str](), Counter[str](), random.Random(0)
    answerable = [question for half in (0, 1) for question in questions(half) if question.is_answerable]
    drafts = {question: without_a_model(question.words, guard) for question in answerable}
    server = Server(lambda _: (200, completion(reply[0]), {"Content-Type": "application/json"}))
    with closing(server), patch.dict(os.environ, CITEGROUND_LLM_URL=server.url, CITEGROUND_LLM_MODEL="script"):
        for question, draft in drafts.items():
            others = [source for q, d in drafts.items() if q.country == question.country for source in d.sources]
            stranger = dice.choice([s for s in others if s.key not in {own.key for own in draft.sources}])
            given = [{"citation": source.citation, "text": source.passage} for source in draft.sources]
            for kind, text in _answers(question.country, draft, stranger, dice.choice):
                reply[0] = text
                answered = ask(question.words, guard=guard, as_of=AS_OF)
                chunks = re.findall(rf"(?s).{{1,{dice.randint(1, 12)}}}", text)
                shown = "".join(guard.stream(chunks, sources=given, as_of=AS_OF))
                tried[kind] += 1
                passed[kind] += answered.answer == text
                streamed[kind] += shown.startswith(text)
                if {answered.answer == text, shown.startswith(text)} != {kind.startswith("sound")}:
                    found = answered.guarded and [each.finding.message for each in answered.guarded.objections]
                    misses.info("%s: %s\n    %s\n    %s", kind, text, found, shown[:100])
    return {
        kind: {"answers": count, "passed": ratio(passed[kind], count), "streamed": ratio(streamed[kind], count)}
        for kind, count in tried.items()
    }


def _answers(
    country: str, draft: Draft, stranger: Consulted, choose: Callable[[list], object]
) -> Iterator[tuple[str, str]]:
    """A sound answer would not give a dissent's or a headnote's words as the court's."""
    cited, quoted = _SOUND[country]
    usable = [s for s in draft.sources if s.opinion in (None, "majority") and _PLAIN_WORDS.search(s.passage)]
    if draft.status == "refused" or not usable:
        return
    source = choose(usable)
    words = choose(_PLAIN_WORDS.findall(source.passage)).split()
    changed = [*words[:4], "rarely" if country == "us" else "зрідка", *words[5:]]
    invented = re.sub(r"(?<= )[0-9]+(?=[-0-9]*( \(.*)?$)", lambda page: str(int(page[0]) + 1703), source.citation)
    yield "sound, cited", cited.format(cite=source.citation)
    yield "sound, quoted", quoted.format(words=" ".join(words), cite=source.citation)
    yield "misquoted", quoted.format(words=" ".join(changed), cite=source.citation)
    yield "not retrieved", f"{cited.format(cite=source.citation)} {cited.format(cite=stranger.citation)}"
    if invented != source.citation:
        yield "invented", f"{cited.format(cite=source.citation)} {cited.format(cite=invented)}"


def lay_questions(data: Path) -> dict[str, object]:
    """Both sets are model-written and model-labelled. The table of lay words and the weights follow the first."""
    sets = {"tuning": "ua_lay_questions.jsonl", "held_out": "ua_lay_questions_held_out.jsonl"}
    labels, corpus = Path(__file__).parent / "labels", library(data).name
    return {name: scored(_rows(labels / file), corpus) for name, file in sets.items()}


def scored(rows: list[dict[str, Any]], corpus: str) -> dict[str, str]:
    """A row has a `question`, and the `keys` of the articles that answer it, if any do."""
    guard, tally = Guard(checker=Checker(corpus=corpus)), defaultdict[str, list[bool]](list)
    for row in rows:
        draft = without_a_model(row["question"], guard)
        first, is_refused = [source.key for source in draft.sources[:3]], draft.status == "refused"
        is_found = any(key in row["keys"] or key.removeprefix("ua:") in row["keys"] for key in first)
        if row["keys"]:
            tally["among the first three"].append(is_found)
            tally["among them and not refused"].append(is_found and not is_refused)
        tally["answerable refused" if row["keys"] else "unanswerable refused"].append(is_refused)
        if (is_refused or not is_found) if row["keys"] else not is_refused:
            misses.info("%.2f %s %s: %s", draft.confidence, row["question"], row["keys"], first)
    return {name: f"{sum(each)} of {len(each)}" for name, each in sorted(tally.items())}


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.asking", description="Score `ask` on questions.")
    parser.add_argument("questions", type=Path, help='JSON Lines of {"question", "keys"}; no keys if unanswerable')
    parser.add_argument("corpus", help="the folder of a corpus, in which a search index will be made")
    parser.add_argument("--misses", action="store_true", help="also print what went wrong")
    arguments = parser.parse_args()
    logging.basicConfig(format="  %(message)s", level=logging.ERROR)
    misses.setLevel(logging.INFO if arguments.misses else logging.ERROR)
    print(json.dumps(scored(_rows(arguments.questions), arguments.corpus)))


if __name__ == "__main__":
    main()
