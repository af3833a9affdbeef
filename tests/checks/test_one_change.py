"""Change one element of a verified citation, and it is no longer verified."""

import random
from dataclasses import dataclass, replace

import pytest

from citeground.corpus.layers import builtin_corpus
from citeground.jurisdictions.us.courts import court_by_id
from citeground.jurisdictions.us.reporters import split_reporter_key
from tests.held_texts import PAGES, checking, lark, provision

VOLUMES = [
    *(f"{volume} U.S." for volume in (45, 160, 290, 347, 410, 477, 556, 597)),
    *("127 S. Ct.", "550 F.2d", "235 F.3d", "642 F.3d", "699 F. Supp. 2d", "168 S.W.3d", "290 Ga.", "244 Neb."),
]
STRANGERS = ["Brindle", "Quillon Freight Co.", "Ostrander", "Bank of Tarn"]
ADDITIONS = ["{} Trucking", "{} Casualty Co.", "{} Medical Center", "Bank of {}", "{} & Ostrander"]
COURTS = ["2d Cir.", "9th Cir.", "S.D.N.Y.", "D.D.C.", "Ark.", "Tex. App.", "Ga. Ct. App.", "Neb. Ct. App."]
SECTION = "(a) A ferry shall carry lights.\n(b) It shall sound a horn—\n(1) in fog; and\n(2) on leaving a berth."


@dataclass(frozen=True)
class Cite:
    first: str
    second: str
    volume: int
    reporter: str
    page: int
    court: str
    year: int

    def __str__(self):
        when = f"{self.court} {self.year}".strip()
        return f"{self.first} v. {self.second}, {self.volume} {self.reporter} {self.page} ({when})."


def with_a_party(cite, draw, change):
    side = draw.choice(["first", "second"])
    return replace(cite, **{side: change(getattr(cite, side))})


def longer(party, draw):
    """What follows "et al." may be any of the others, and a word said twice adds nothing."""
    additions = [each for each in ADDITIONS if set(each.split()).isdisjoint(party.split())]
    return draw.choice(additions).format(party.partition(" et al")[0])


def step(draw):
    return draw.choice([-1, 1]) * draw.choice([1, 1, 2, 9])


CHANGES = {
    "another party": lambda cite, draw: with_a_party(cite, draw, lambda _: draw.choice(STRANGERS)),
    "a longer party": lambda cite, draw: with_a_party(cite, draw, lambda party: longer(party, draw)),
    "volume": lambda cite, draw: replace(cite, volume=cite.volume + step(draw)),
    "page": lambda cite, draw: replace(cite, page=abs(cite.page + step(draw))),
    "year": lambda cite, draw: replace(cite, year=cite.year + step(draw)),
    "court": lambda cite, draw: replace(cite, court=draw.choice([each for each in COURTS if each != cite.court])),
}


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    return checking(tmp_path_factory.mktemp("corpus"), [*lark(), *provision("us:46 U.S.C. § 2101", SECTION)])


def is_verified(check, text):
    """Words that are not read as a citation at all are not verified either."""
    return [each.verdict for each in check(str(text)).citations][-1:] == ["verified"]


def cites_in(volume):
    for case in builtin_corpus().cases_in(f"us:{volume}"):
        number, reporter, page = split_reporter_key(next(key for key in case.keys if key.startswith(f"us:{volume} ")))
        court = court_by_id(case.court or "")
        written = court.abbreviation if court and court.id != "scotus" else ""
        if case.year and case.name.count(" v. ") == 1 and page.isdecimal():
            yield Cite(*case.name.split(" v. "), number, reporter, int(page), written, case.year)


@pytest.fixture(scope="module")
def verified(check):
    draw, cites = random.Random(1), [Cite("Lark", "Tern Ferry Co.", 30, "F.4th", 100, "2d Cir.", 2022)] * 5
    for volume in VOLUMES:
        listed = list(cites_in(volume))
        cites += draw.sample(listed, min(8, len(listed)))
    sound = [cite for cite in cites if is_verified(check, cite)]
    assert len(sound) > 0.8 * len(cites) > 60
    return sound


@pytest.mark.parametrize("element", CHANGES)
def test_a_case_with_one_element_changed_is_not_verified(check, verified, element):
    draw = random.Random(element)
    changed = [CHANGES[element](cite, draw) for cite in verified]
    # A change can happen to give another real citation, such as the same parties' next case.
    real = (
        {cite for each in changed for cite in cites_in(f"{each.volume} {each.reporter}")} if element == "page" else ()
    )
    assert [str(cite) for cite in changed if cite not in real and is_verified(check, cite)] == []


@pytest.mark.parametrize("page", [101, 103])
def test_a_quotation_with_one_word_changed_is_not_verified(check, page):
    words, draw = PAGES[page].partition(".")[0].split(), random.Random(page)

    def quoting(said):
        return f"“{' '.join(said)}.” Lark v. Tern Ferry Co., 30 F.4th 100, {page} (2d Cir. 2022)."

    assert is_verified(check, quoting(words))
    others = [draw.choice(["never", "cargo", "may", word + "s"]) for word in words]
    changed = [quoting([*words[:at], other, *words[at + 1 :]]) for at, other in enumerate(others)]
    assert [text for text in changed if is_verified(check, text)] == []


@pytest.mark.parametrize(
    ("section", "part", "others"),
    [
        ("46 U.S.C. § 2101", "(a)", ["(c)", "(aa)", "(a)(1)", "(99)"]),
        ("46 U.S.C. § 2101", "(b)(2)", ["(a)(2)", "(b)(3)", "(b)(2)(A)", "(c)(2)"]),
        ("42 U.S.C. § 1983", "", ["(a)", "(z)(9)"]),
        ("29 C.F.R. § 1630.2", "", ["(zz)"]),
        ("Fed. R. Civ. P. 12", "", ["(b)(9)", "(q)"]),
    ],
)
def test_a_provision_with_another_subsection_is_not_verified(check, section, part, others):
    assert is_verified(check, f"{section}{part}.")
    assert [other for other in others if is_verified(check, f"{section}{other}.")] == []
