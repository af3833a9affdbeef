"""How the quotation and pin checks do on courts' own quotations of cases and statutes, as written and with faults."""

import random
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import citeground
from benchmarks.data_sets import misses, ratio, read_rows
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sync.importing import import_files

_MARK = re.compile(r"\{\{\*(?:Page )?([^{}]*)\}\} ?")
# Found without the product's own reading of prose: words in marks, and then at once a full citation with a pin.
_QUOTED = re.compile(
    r"""["“] (?P<words> [A-Za-z\[] [^"“”\n]{30,1200} ) ["”] [,.]? \s
        (?P<name> [A-Z][^"“”\n;()]{0,60}? \s v\. \s [^"“”\n;()]{1,70}? ) , \s
        (?P<volume> [0-9]{1,3} ) \s U\.\s?S\. \s (?P<page> [0-9]+ ) , \s
        (?P<pin> [0-9]+ (?: -[0-9]+ )? ) (?= [.;,] | \s\( )""",
    re.VERBOSE,
)
_COPIED = re.compile(
    r"""(?P<lead> (?: Відповідно \s до | Згідно | За \s (?: змістом | приписами ) | Стат | Част | Пункт )
                  [^«»;]{0,60}? [0-9] [^«»;.]{2,60}? \s України (?: \s \w+но , \s що | , )? \s )
        (?P<words> [а-яіїє] [^«»".;:]{40,900} ) [.;:]""",
    re.VERBOSE,
)
_CODES_SAVED = date(2025, 9, 22)
_PARAGRAPH = 1500
_NEW_WORDS = "always never rarely lawful public express private partial strictly federal substantial not".split()  # noqa: SIM905
_NEW_UKRAINIAN_WORDS = ("завжди", "ніколи", "законний", "публічного", "частково", "виключно", "істотно", "не")
_FLAGS = ("quote-altered", "quote-not-found")


class Sample(NamedTuple):
    before: str
    words: str
    between: str
    pin: str
    after: str
    key: str
    page: int | None
    """Where a search of letters alone finds it: 0 if on no one known page, and None if nowhere."""
    as_of: date | None = None

    @property
    def text(self) -> str:
        return self.before + self.words + self.between + self.pin + self.after


def letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", text.lower())


def _opinions(data: Path) -> Iterator[tuple[list[str], str]]:
    for path in sorted((data / "us/opinions").glob("*.jsonl.xz")):
        for row in read_rows(path):
            for opinion in row.get("opinions") or [row]:
                yield row["citations"], opinion["text"]


def samples(data: Path) -> list[Sample]:
    held: dict[str, list[str]] = {}
    for citations, text in _opinions(data):
        for citation in citations:
            held.setdefault(citation, []).append(text)
    found = {}
    for _, marked in _opinions(data):
        text = _MARK.sub("", marked)
        for quoted in _QUOTED.finditer(text):
            if sources := held.get(cite := f"{quoted['volume']} U.S. {quoted['page']}"):
                start = max(text.rfind("\n", 0, quoted.start()) + 1, quoted.start() - _PARAGRAPH)
                edges = [start, *quoted.span("words"), *quoted.span("pin"), quoted.end() + 200]
                pieces = [text[a:b] for a, b in pairwise(edges)]
                sample = Sample(
                    *pieces[:4], pieces[4].partition("\n")[0], f"us:{cite}", _page(quoted["words"], sources)
                )
                found.setdefault((quoted["words"], cite, quoted["pin"], pieces[0][-40:]), sample)
    return list(found.values())


def _page(words: str, sources: list[str]) -> int | None:
    wanted = letters(words)
    if not any(wanted in letters(_MARK.sub("", source)) for source in sources):
        return None
    split = (_MARK.split(source) for source in sources)
    pages = {label for p in split for label, page in zip(p[1:-2:2], p[2:-2:2], strict=True) if wanted in letters(page)}
    return int(page) if len(pages) == 1 and (page := pages.pop()).isdecimal() else 0


def mutated(words: str, how: str, draw: random.Random) -> str | None:
    """With one word of five letters or more changed, or removed from inside; or with one added."""
    spots = [word for word in re.finditer(r"(?<= )[^\W\d_]{5,}(?= )", words) if "[" not in words[: word.end()][-30:]]
    if not spots:
        return None
    spot = draw.choice(spots)
    new = draw.choice([word for word in (_NEW_WORDS if spot[0].isascii() else _NEW_UKRAINIAN_WORDS) if word != spot[0]])
    return (
        words[: spot.start()] + {"changed": new, "removed": "", "added": f"{new} {spot[0]}"}[how] + words[spot.end() :]
    )


@cache
def corpus_of(kind: str, *files: Path) -> tempfile.TemporaryDirectory[str]:
    """Kept until the run ends."""
    folder = tempfile.TemporaryDirectory()
    import_files(kind, files, CorpusFolder(folder.name), reject=lambda *_: None)
    return folder


def checker_of_opinions(data: Path) -> citeground.Checker:
    return citeground.Checker(corpus=corpus_of("jsonl", data / "us/opinions").name)


def of_cases(data: Path) -> dict[str, object]:
    every, checker = samples(data), checker_of_opinions(data)
    return {"development": score(every[::2], checker), "held_out": score(every[1::2], checker)}


def of_ukrainian_statutes(data: Path) -> dict[str, object]:
    """Courts copy an article's words with no marks around them, so the marks are added."""
    folder, found = corpus_of("rada", data / "ua/rada_html").name, {}
    with CorpusFolder(folder).snapshot() as corpus:
        for row in read_rows(data / "ua/decisions.jsonl.xz"):
            for copied in _COPIED.finditer(" ".join(row["text"].split())):
                cited = citeground.extract(copied["lead"], _CODES_SAVED)
                if len(cited) == 1 and (texts := corpus.texts(key := cited[0].key or "")):
                    is_there = letters(copied["words"]) in letters(texts[0].body)
                    parts = f"{copied['lead']}«", copied["words"], "».", "", ""
                    found[letters(copied["words"])] = Sample(*parts, key, 0 if is_there else None, _CODES_SAVED)
    return score(list(found.values()), citeground.Checker(corpus=folder))


def of_us_statutes(data: Path) -> dict[str, object]:
    """No opinion at hand quotes the titles at hand, so these are excerpts drawn from the sections themselves."""
    folder, draw = corpus_of("uslm", *sorted(data.glob("native/uslm/*uslm1.xml.gz"))).name, random.Random(0)
    keys = [f"us:{title} U.S.C. § {number}" for title in (1, 16) for number in range(1, 9000)]
    with CorpusFolder(folder).snapshot() as corpus:
        texts = [text for key in keys for text in corpus.texts(key)]
    excerpts = [
        Sample("The statute says “", words[0], f".” {text.of.removeprefix('us:')}", "", ".", text.of, 0)
        for text in texts
        for words in re.finditer(r"(?<=[,.—] )[A-Za-z][\w ,]{60,200}\w(?=[,.;])", text.body.partition("\n")[2])
    ]
    return score(draw.sample(excerpts, min(100, len(excerpts))), citeground.Checker(corpus=folder))


def score(every: list[Sample], checker: citeground.Checker) -> dict[str, object]:
    draw, found = random.Random(0), [sample for sample in every if sample.page is not None]
    confirmed = [sample for sample in found if sample.page and str(sample.page) == sample.pin]
    moved = [sample._replace(pin=str(int(sample.pin) + draw.choice((-2, 2)))) for sample in confirmed]
    figures: dict[str, object] = {"quotations": len(every), "found_by_letters": len(found)}
    figures["flagged_of_all"] = _share(checker, every, _FLAGS)
    figures["flagged_of_found"] = _share(checker, found, _FLAGS, expected=False)
    for how in ("changed", "removed", "added"):
        faulty = [sample._replace(words=words) for sample in found if (words := mutated(sample.words, how, draw))]
        figures[f"flagged_with_a_word_{how}"] = _share(checker, faulty, _FLAGS, expected=True)
    if not confirmed:
        return figures
    return figures | {
        "confirmed_pins": len(confirmed),
        "flagged_of_confirmed_pins": _share(checker, confirmed, ("pin-mismatch",), expected=False),
        "flagged_when_moved": _share(checker, moved, ("pin-mismatch",), expected=True),
    }


def findings_of(checker: citeground.Checker, sample: Sample, rules: tuple[str, ...]) -> list[citeground.Finding]:
    """Those about this quotation, and not another in its paragraph."""
    citations = checker.check(sample.text, as_of=sample.as_of).citations
    own = [c for c in citations if c.key == sample.key and (c.start >= len(sample.before) or not sample.pin)][:1]
    wanted = letters(sample.words)
    findings = (finding for citation in own for finding in citation.findings if finding.rule in rules)
    return [finding for finding in findings if wanted in letters(str(finding.evidence.get("quoted", sample.words)))]


def _share(
    checker: citeground.Checker, chosen: list[Sample], rules: tuple[str, ...], expected: bool | None = None
) -> float | None:
    counted: Counter[bool] = Counter()
    for sample in chosen:
        findings = findings_of(checker, sample, rules)
        counted[bool(findings)] += 1
        if expected is not None and bool(findings) != expected:
            shown = sample._replace(before=sample.before[-120:], after=sample.after[:40]).text
            misses.info("%s %s: %r", rules[0], [finding.message for finding in findings], shown)
    return ratio(counted[True], len(chosen))
