"""Write the grammar of an answer: prose that cites nothing, between the sources' own citations and words.

The whole answer is one terminal, since llguidance's lexer is greedy and could not tell where prose ends.
"""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from citeground.constraint.spellings import act_names, cited_within, spellings
from citeground.corpus.layers import builtin_corpus
from citeground.guard.sources import Given, Sources
from citeground.jurisdictions.scanning.scanner import scan
from citeground.model.document import Document
from citeground.model.errors import CitegroundError
from citeground.model.protocols import Holdings

MOST_CHARACTERS = 300_000
_OPTIONS = '%llguidance {"allow_invalid_utf8": true}'
_PART = re.compile(r"<([a-z]+)>")
# A quotation starts and ends between these, so it cannot cut "unlawful" or "1,500" short.
_CHUNK = re.compile(r"\w+(?:['’ʼ-]\w+|(?<=[0-9])[.,][0-9]+)*|.")
_BREAK = "§"
_UNQUOTABLE = re.compile(r"""["“”„«»‘\[\]§№]|(?<!\w)['’]|\.\s?\.\s?\.|…|\*""")


def grammar_of(sources: Sources, corpus: Holdings, *, may_quote: bool = True) -> str:
    if (size := sum(map(len, sources.texts))) > MOST_CHARACTERS:
        raise CitegroundError(
            f"the sources have {size:,} characters, and a constraint takes {MOST_CHARACTERS:,}; give it passages"
        )
    rules, cited, quoted = [], list[str](), []
    for number, source in enumerate(sources.given, 1):
        own = spellings(source, sources, corpus)
        cited += [*own, *act_names(source), *cited_within(source)]
        if may_quote and (chunks := list(_chunks(source))):
            rules += [
                f"TEXT_{number}: %regex {json.dumps({'substring_chunks': chunks}, ensure_ascii=False)}",
                f"WORDS_{number}: (TEXT_{number} & QUOTABLE) /[.,]?/",
                f"CITE_{number}: " + _one_of(own or [f"[{number}]"]),
                f'QUOTE_{number}: ("\\"" WORDS_{number} "\\"" | "“" WORDS_{number} "”" | "«" WORDS_{number} "»")'
                f' /[.,]? / (CITE_{number} | "(" CITE_{number} ")")',
            ]
            quoted.append(f"QUOTE_{number}")
    numbers = [f"[{number}]" for number in range(1, len(sources.given) + 1)]
    # Each kind has its own terminals for the prose that may lead up to it.
    kinds = {
        "NUMBER": f"({_one_of(numbers)})+" if numbers else "",
        "CITED": _one_of(cited),
        "QUOTE": " | ".join(quoted),
    }
    kinds = {kind: choices for kind, choices in kinds.items() if choices}
    rules += (f"{kind}: {choices}" for kind, choices in kinds.items())
    first = " | ".join(f"(PROSE & TO_{kind}) {kind}" for kind in kinds)
    later = " | ".join(f"(UP_TO_{kind} & TO_{kind}) {kind}" for kind in kinds)
    answer = f"PROSE | ({first}) ({later})* AFTER" if kinds else "PROSE"
    return "\n".join([_OPTIONS, "start: ANSWER", f"ANSWER: {answer}", *rules, _prose(), ""])


def _one_of(texts: Iterable[str]) -> str:
    """A case's name is often in Markdown's italics."""
    written = dict.fromkeys(texts)
    named = (re.fullmatch(r"(.+ v\. .+?)(, [0-9].*)", each) for each in written)
    italic = [f"{mark}{each[1]}{mark}{each[2]}" for each in named if each for mark in ("*", "**")]
    return " | ".join(json.dumps(each, ensure_ascii=False) for each in (*written, *italic))


def _chunks(source: Given) -> Iterator[str]:
    """No quotation runs over a citation or a quotation mark in the source, since part of one would be another."""
    for text in source.texts:
        letters = list(text)
        for cited in scan(Document.from_text(text), source.day, builtin_corpus()):
            letters[cited.start : cited.end] = _BREAK * (cited.end - cited.start)
        plain = _UNQUOTABLE.sub(_BREAK, " ".join("".join(letters).split()))
        printable = "".join(letter if letter.isprintable() else _BREAK for letter in plain)
        yield from _CHUNK.findall(re.sub(f"{_BREAK}+", _BREAK, printable + _BREAK))


@cache
def _prose() -> str:
    table = tomllib.loads(Path(__file__).with_name("prose.toml").read_text(encoding="utf-8"))

    def regex(pattern: str) -> str:
        while _PART.search(pattern):
            pattern = _PART.sub(lambda name: table["parts"][name[1]], pattern)
        return "/(?u:" + pattern.replace("\n", "").replace("/", r"\/") + ")/"

    def any_of(group: str) -> str:
        return " | ".join(map(regex, table[group].values()))

    return "\n".join(
        [
            f"QUOTABLE: {regex(f'(<letter>|[0-9$])([^{_BREAK}]*(<letter>|[0-9%)]))?')}",
            f"NAME: {regex('<capital>(<letter>)*')} & ~{regex('<opener>|<month>')}",
            f"NUMBERED: {regex('<start>')} NAME {regex(',?[ *_]+(at +)?[0-9]<any>')}",
            f"NAMED: {regex('<start>')} NAME {regex('[ *_]+(& )?')}",
            f"PROSE: {regex('<character>*')} & ~(NUMBERED | {any_of('anywhere')})",
            f"AFTER: PROSE & ~({any_of('after')})",
            f"UP_TO_CITED: AFTER & ~{regex('<space>*')} | {regex('<newline>+')}",
            f"UP_TO_NUMBER: AFTER & {regex('<any>([.,;]|<letter>)<any>')}",
            # A reader would give the words to an authority that was cited earlier in the same sentence.
            f"UP_TO_QUOTE: AFTER & {regex('<any>([.?!] |<newline>)<any>')}",
            f"TO_CITED: ~(NAMED | {any_of('before')})",
            f"TO_QUOTE: {regex('(<any>(<space>|[(—]))?')}",
            f"TO_NUMBER: ~{regex('<start><pointer><gap>')}",
        ]
    )
