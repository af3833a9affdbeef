"""What is known to be missing or guessed in the collection, as the `Flaws` that a store corrects."""

from collections.abc import Sequence
from dataclasses import replace

from citeground.jurisdictions.us.reporters import editions, split_reporter_key
from citeground.model.authority import Case, Completeness, Coverage, Text
from citeground.model.keys import is_database, is_docket, page_of, split_key

# These were scanned only for the states that have no official reports, and only for those years.
_REGIONAL = frozenset({"A.", "N.E.", "N.W.", "N.Y.S.", "P.", "S.E.", "S.W.", "So."})
PUERTO_RICO = "P."
"""The collection has no first series of the Pacific Reporter. What is filed so is "P.R.", also a form of it."""
_CUT_SHORT = {"us:550 U.S.": 661}

# What Harvard did not scan came from Fastcase. A store does not say which cases did, so these bounds are generous.
_FIRST_FASTCASE_VOLUME = {"F.3d": 882, "F. Supp. 3d": 282, "S. Ct.": 1, "Cal. Rptr. 3d": 1, "S.E.2d": 1}
_FIRST_FASTCASE_YEAR, _FIRST_REGIONAL_FASTCASE_YEAR = 2017, 2000
_MOST_PAGES_UNMARKED = 30
_MOST_PAGES_IN_A_RANGE = 9


def corrected_coverage(coverage: Coverage) -> Coverage:
    if _is_regional(_volume(coverage.collection)[1]):
        return replace(coverage, completeness=Completeness.PARTIAL)
    return replace(coverage, last_page=_CUT_SHORT.get(coverage.collection, coverage.last_page))


def corrected_case(case: Case) -> Case:
    if _volume(split_key(case.keys[0])[0])[1] == PUERTO_RICO:
        return replace(case, source=replace(case.source, may_accuse=False))
    return replace(case, is_last_page_a_guess=True) if may_be_fastcases(case) else case


def may_be_fastcases(case: Case) -> bool:
    number, edition = _volume(split_key(case.keys[0])[0])
    if edition in _FIRST_FASTCASE_VOLUME:
        return number >= _FIRST_FASTCASE_VOLUME[edition]
    return (case.year or 0) >= (_FIRST_REGIONAL_FASTCASE_YEAR if _is_regional(edition) else _FIRST_FASTCASE_YEAR)


def volume_of(record: str) -> str:
    return f"us:{record.removeprefix('cap:').rpartition('/')[0]}"


def corrected_texts(case: Case, texts: Sequence[Text]) -> list[Text]:
    """Fastcase mixes a parallel reporter's page marks with the volume's own, and often leaves the volume's out."""
    if not may_be_fastcases(case):
        return list(texts)
    own = _own_marks(case, texts)
    if own is None:
        return [replace(text, pages=()) for text in texts]
    corrected, page = [], page_of(case.keys[0])
    pages = [page, *own.values()]
    text_of = {number: place for (place, _), number in own.items()}
    for place, text in enumerate(texts):
        marks: dict[int, str] = {}
        for offset, label in text.pages:
            if not label:
                marks[offset] = ""
            elif (place, offset) in own or not offset:
                page = own.get((place, offset), page)
                following = next((number for number in pages if number > page), None)
                if following:
                    is_near = following - page <= _MOST_PAGES_IN_A_RANGE and text_of[following] == place
                    is_bounded = is_near or following == page + 1
                else:
                    is_bounded = page - 1 in pages
                # Where the marks give out, the page is known only at its very start.
                marks[offset] = str(page) if is_bounded or (place, offset) in own or not place else ""
                marks |= {} if is_bounded else {offset + 1: ""}
        corrected.append(replace(text, pages=tuple(marks.items())))
    return corrected


def _own_marks(case: Case, texts: Sequence[Text]) -> dict[tuple[int, int], int] | None:
    """By text and offset. Each mark goes to the reporter whose last page it follows most closely; None if in doubt."""
    reached = [page_of(key) for key in case.keys if not (is_docket(key) or is_database(key))]
    first = previous = reached[0]
    own = {}
    for place, text in enumerate(texts):
        for offset, label in text.pages:
            if not label.isdecimal() or (number := int(label)) == previous:
                continue
            previous = number
            steps = [
                (number - page, at) for at, page in enumerate(reached) if 0 < number - page <= _MOST_PAGES_UNMARKED
            ]
            if steps:
                reporter = min(steps)[1]
                reached[reporter] = number
                if not reporter:
                    own[place, offset] = number
            elif first < number < reached[0]:
                return None
            elif number not in reached:
                reached.append(number)
    return own


def _volume(collection: str) -> tuple[int, str]:
    address = split_reporter_key(f"{collection} 1")
    return address[:2] if address else (0, "")


def _is_regional(edition: str) -> bool:
    return edition in editions() and editions()[edition].family in _REGIONAL
