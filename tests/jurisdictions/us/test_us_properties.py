from hypothesis import given
from hypothesis import strategies as st

import citeground

# fmt: off
PARTIES = st.sampled_from(["Larkspur", "Acme Mfg. Co.", "United States", "Dep't of Corr.", "O'Quill", "Apex, Inc."])
COURTS = {"F.3d": "9th Cir.", "F. Supp. 2d": "S.D.N.Y.", "N.E.2d": "Ill. App. Ct.", "F. App'x": "2d Cir."}
GAPS = st.sampled_from([" ", "  ", "\xa0", "\u202f", "\t", "\n", "\r\n", "\n\n      "])
WRAPS = st.sampled_from([("", ""), ("See ", "."), ("(", ")"), ("**", "**"), ("It failed. ", "; so."), ("> - ", "\n")])
PIECES = st.sampled_from([
    "Roe v. ", "In re ", "1 ", "410 ", "U.S. ", "F.3d ", "U.S.C. ", "C.F.R. ", "§ ", "§§ ", "Id. ", "at ", "supra",
    "(", ")", "[", "]", ", ", "; ", ". ", "-", "*", "_", "\n", "\f", "¶ ", "No. ", "1999", "Rule ", "Const. ", "art. ",
    "Code ", "ст. ", "ЦК ", "and ", "aff'd", "²", "٣", "\ud800", "9" * 20,
])
# fmt: on


@given(PARTIES, PARTIES, st.integers(30, 999), st.sampled_from(sorted(COURTS)), st.integers(30, 1500), WRAPS, st.data())
def test_a_citation_survives_any_spacing_and_wrapping(plaintiff, defendant, volume, reporter, page, wrap, data):
    name = f"{plaintiff} v. {defendant}"
    words = f"{name}, {volume} {reporter} {page}, {page + 3} ({COURTS[reporter]} 2004)".split(" ")
    gaps = [data.draw(GAPS) for _ in words]
    # A capitalised line with a blank one after it is a heading.
    gaps[: len(plaintiff.split())] = [gap.replace("\n\n", "\n") for gap in gaps[: len(plaintiff.split())]]
    text = wrap[0] + "".join(word + gap for word, gap in zip(words, gaps, strict=True)).rstrip() + wrap[1]

    [citation] = citeground.extract(text)

    assert (citation.key, citation.name) == (f"us:{volume} {reporter} {page}", name)
    assert (citation.pin, citation.year) == (str(page + 3), 2004)
    assert citation.court
    assert text[citation.start : citation.end].split() == f"{volume} {reporter} {page}".split()


@given(st.integers(1, 54), st.lists(st.integers(100, 9999), min_size=1, max_size=4), st.data())
def test_a_list_of_sections_survives_any_spacing(title, sections, data):
    words = f"{title} U.S.C. §§ {', '.join(map(str, sections))}.".split(" ")
    text = "".join(word + data.draw(GAPS) for word in words)
    assert [c.key for c in citeground.extract(text)] == [f"us:{title} U.S.C. § {section}" for section in sections]


@given(st.one_of(st.text(max_size=60), st.lists(PIECES, max_size=25).map("".join)))
def test_no_text_raises_and_every_offset_is_true(text):
    citations = citeground.check(text).citations
    assert [text[c.start : c.end] for c in citations] == [c.text for c in citations]
    assert [c.start for c in citations] == sorted(c.start for c in citations)
