"""A question with its retrieved sources, in few enough words for a CPU to read many times over."""

from dataclasses import dataclass
from datetime import date

from citeground.answering.confidence import subject_of
from citeground.answering.consulted import consulted
from citeground.checks.checker import Checker
from citeground.guard.messages import language_of
from citeground.retrieval.hit import passage_of
from citeground.retrieval.search import Filters

Turns = list[dict[str, str]]
"""A conversation, as chat templates and TRL take it."""
_WORDS = {
    "en": (
        "You answer legal questions briefly from the sources.",
        "{sources}Question: {question}\nAnswer in two sentences, and cite the source in full: {citations}",
    ),
    "uk": (
        "Ти стисло відповідаєш на правові запитання за джерелами.",
        "{sources}Запитання: {question}\nВідповідай двома реченнями й наведи повне посилання на джерело: {citations}",
    ),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Prompt:
    question: str
    day: date
    sources: list[dict[str, str]]
    """Each has a `citation` and a `text`, as the guard takes them."""

    @property
    def turns(self) -> Turns:
        system, user = _WORDS[language_of(self.question)]
        sources = "".join(f"{each['citation']}\n{each['text']}\n\n" for each in self.sources)
        citations = "; ".join(each["citation"] for each in self.sources)
        asked = user.format(sources=sources, question=self.question, citations=citations)
        return [{"role": "system", "content": system}, {"role": "user", "content": asked}]


def prompt_for(question: str, day: date, checker: Checker, sources: int, words: int) -> Prompt:
    """The sources are those that `ask` would find, each cut to that many words of its closest passage."""
    subject = subject_of(question)
    hits = checker.engine.search().find(question, day, sources, Filters(citable=True, keeps_cited=True), subject)
    with checker.engine.snapshot() as corpus:
        citations = [consulted(hit, subject, corpus).citation for hit in hits]
    texts = (" ".join(passage_of(hit.entry, subject, 6 * words)[0].split()[:words]) for hit in hits)
    found = [{"citation": citation, "text": text} for citation, text in zip(citations, texts, strict=True)]
    return Prompt(question=question, day=day, sources=found)
