"""The four ways to spoil the citation of a US case. Each gives texts to try, spaced and pinned as the court's was."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from citeground.corpus.layers import Corpus
from citeground.jurisdictions.us.reporters import editions, split_reporter_key
from citeground.model.authority import Case
from citeground.training.pair import Strategy
from citeground.training.pairs.passages import Target, digits_in

_ADDRESS = re.compile(r"(?P<volume>[0-9]+) (?P<reporter>.+) (?P<page>[0-9]+)")
# ", 495, 497-499"
_PINS = re.compile(r"(?:, [0-9]+(?:[-–][0-9]+)?(?![0-9]| [A-Z]))*")
_TWO_PARTIES = re.compile(r"([A-Z][^()]*[a-z][^()]*) v\. ([A-Z][^()]*[a-z][^()]*)")
# An index has "et al." and "Smith, Warden", which courts leave out of a citation.
_NOT_AS_CITED = re.compile(r"\bet [a-z]|, (?!Inc\b|Ltd\b)")
_REPORTERS = (
    *("U.S.", "S. Ct.", "L. Ed.", "F.", "F. Supp.", "N.E.", "N.W.", "S.E.", "S.W.", "N.Y.", "So.", "Mass.", "Cal."),
    *("F.2d", "F.3d", "F.4th", "A.2d", "P.2d", "P.3d", "N.E.2d", "N.W.2d", "S.W.2d", "So. 2d", "L. Ed. 2d"),
    *("F. Supp. 2d", "F. Supp. 3d"),
)
_VOLUMES_TRIED, _VOLUMES_AWAY, _NAMES_DIFFER = 12, 150, 2


@dataclass(frozen=True, slots=True)
class _Written:
    before: str
    name: str
    comma: str
    volume: str
    reporter: str
    page: str
    pins: str
    after: str

    def __str__(self) -> str:
        return f"{self.before}{self.name}{self.comma}{self.volume} {self.reporter} {self.page}{self.pins}{self.after}"

    def at(self, page: int) -> "_Written | None":
        """None if a pin is cut short, as in "497-98", or if a number would change its length."""
        numbers = list(map(int, re.findall("[0-9]+", self.pins)))
        pins = re.sub("[0-9]+", lambda pin: str(int(pin[0]) - int(self.page) + page), self.pins)
        is_alike = (len(pins), len(str(page))) == (len(self.pins), len(self.page))
        return (
            replace(self, page=str(page), pins=pins)
            if is_alike and min(numbers, default=10**9) >= int(self.page)
            else None
        )


def another_case(target: Target) -> Iterator[str]:
    return _real_ones(target, lambda year: year < target.day.year, -_VOLUMES_AWAY)


def later_case(target: Target) -> Iterator[str]:
    return _real_ones(target, lambda year: year > target.day.year, 1)


def in_another_reporter(target: Target) -> Iterator[str]:
    """One that had printed a volume of that number by then."""
    if written := _parts(target):
        is_spaced = bool(re.search(r"\b[A-Z]\. [A-Z0-9]", written.reporter))
        for name in target.shuffled(_REPORTERS):
            years = target.corpus.volume_years(f"us:{written.volume} {name}")
            if not years or years.last > target.day.year:
                continue
            name = re.sub(r"\.(?=\w)", ". ", name) if is_spaced else name
            if digits_in(name) == digits_in(written.reporter) and abs(len(name) - len(written.reporter)) <= 1:
                yield str(replace(written, reporter=name))


def invented(target: Target) -> Iterator[str]:
    """The parties of two real cases, at a page of the same volume where none starts."""
    if not ((written := _parts(target)) and _TWO_PARTIES.fullmatch(written.name)):
        return
    held = _cases_in(target, int(written.volume))
    taken = {page for _, page, _ in held}
    free = [page for page in range(1, max(taken, default=0)) if taken.isdisjoint(range(page - 3, page + 4))]
    places = [moved for page in target.shuffled(free) if (moved := written.at(page))]
    firsts, seconds = (target.shuffled(parties[side] for _, _, parties in held) for side in (1, 2))
    names = (f"{first} v. {second}" for first, second in zip(firsts, seconds, strict=True) if first != second)
    fitting = (name for name in names if _fits(name, written.name))
    yield from (str(replace(place, name=name)) for place, name in zip(places, fitting, strict=False))


WAYS: dict[Strategy, Callable[[Target], Iterator[str]]] = {
    Strategy.ARTICLE_SWAP: another_case,
    Strategy.LAW_SWAP: in_another_reporter,
    Strategy.HALLUCINATION: invented,
    Strategy.ANACHRONISM: later_case,
}


def _parts(target: Target) -> _Written | None:
    """None for a form that could not be changed whole, such as one with parallel citations."""
    citation, words = target.citation, target.words
    address, at = _ADDRESS.fullmatch(citation.text), words.rfind(citation.name or "\0", 0, citation.start)
    pins = _PINS.match(words, citation.end)
    if not (address and pins and citation.name and at >= 0) or citation.parallel or bool(citation.pin) != bool(pins[0]):
        return None
    comma = words[at + len(citation.name) : citation.start]
    return _Written(
        words[:at],
        citation.name,
        comma,
        address["volume"],
        address["reporter"],
        address["page"],
        pins[0],
        words[pins.end() :],
    )


def _real_ones(target: Target, is_of_the_time: Callable[[int], bool], least_step: int) -> Iterator[str]:
    if not ((written := _parts(target)) and _TWO_PARTIES.fullmatch(written.name)):
        return
    own = int(written.volume)
    near = (n for n in range(max(own + least_step, 1), own + 2 * _VOLUMES_AWAY) if len(str(n)) == len(written.volume))
    timely = (
        held for n in target.shuffled(near) if (held := _cases_in(target, n)) and is_of_the_time(held[0][0].year or 0)
    )
    for held, _ in zip(timely, range(_VOLUMES_TRIED), strict=False):
        for case, page, _parties in target.shuffled(held):
            is_alike = _fits(case.name, written.name) and _is_of_that_court(case, target)
            if is_alike and is_of_the_time(case.year or 0) and (moved := written.at(page)):
                after = written.after.replace(f"{target.citation.year})", f"{case.year})", 1)
                yield str(replace(moved, name=case.name, volume=case.keys[0][3:].partition(" ")[0], after=after))
                break


def _is_of_that_court(case: Case, target: Target) -> bool:
    """The court in the parenthesis stays, and would be a second fault if it were not the new case's."""
    address = split_reporter_key(target.citation.key or "")
    edition = address and editions().get(address[1])
    return bool((edition and edition.court) or (case.court and case.court == target.citation.court))


def _cases_in(target: Target, volume: int) -> list[tuple[Case, int, re.Match[str]]]:
    address = split_reporter_key(target.citation.key or "")
    return _reliable(target.corpus, f"us:{volume} {address[1]}") if address else []


@lru_cache(maxsize=16_384)
def _reliable(corpus: Corpus, prefix: str) -> list[tuple[Case, int, re.Match[str]]]:
    """The cases of a volume that a reliable source has, with their first pages and their parties."""
    found = []
    for case in corpus.cases_in(prefix):
        page, parties = case.keys[0].removeprefix(f"{prefix} "), _TWO_PARTIES.fullmatch(case.name)
        if (
            case.source.may_accuse
            and case.year
            and parties
            and page.isdecimal()
            and not _NOT_AS_CITED.search(case.name)
        ):
            found.append((case, int(page), parties))
    return sorted(found, key=lambda each: (each[1], each[0].name))


def _fits(name: str, written: str) -> bool:
    return abs(len(name) - len(written)) <= _NAMES_DIFFER and digits_in(name) == digits_in(written)
