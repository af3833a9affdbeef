import pytest

import citeground

HANNA, ERIE = "Hanna v. Plumer", "Erie R.R. v. Tompkins"

# The name of each full citation. A wrong one would accuse a sound citation, so doubt gives None.
# fmt: off
NAMES = [
    ("the name in brackets after", f"See 380 U.S. 460 ({HANNA}).", [HANNA]),
    ("the name set beside it", f"It rests on 380 U.S. 460, {HANNA}.", [HANNA]),
    ("a name that opens the next clause", f"Under 380 U.S. 460, {ERIE} does not apply.", [None]),
    ("an explanation that names another case", f"See 380 U.S. 460 (limiting {ERIE}).", [None]),
    ("a list with the address first", f"380 U.S. 460 – {HANNA}\n304 U.S. 64 – {ERIE}", [HANNA, ERIE]),
    ("a table with the address first", f"| 380 U.S. 460 | 1965 | {HANNA} |\n| 304 U.S. 64 | 1938 | {ERIE} |",
     [HANNA, ERIE]),
    ("a word processor's table", f"380 U.S. 460\t{HANNA}\t\n\n304 U.S. 64\t{ERIE}\t\n\n", [HANNA, ERIE]),
    ("a table with the name first", f"{HANNA}\t380 U.S. 460\t\n\n{ERIE}\t304 U.S. 64\t\n\n", [HANNA, ERIE]),
    ("addresses in footnotes", f"Compare {HANNA}¹ with {ERIE}.²\n\n¹ 380 U.S. 460.\n² 304 U.S. 64.", [HANNA, ERIE]),
    ("Markdown's footnotes", f"Both {HANNA}[^a] and {ERIE}[^b]\n\n[^a]: 380 U.S. 460\n[^b]: 304 U.S. 64",
     [HANNA, ERIE]),
    ("a note to another sentence", f"We begin with {ERIE}. The rule is valid.¹\n\n¹ 380 U.S. 460.", [None]),
    ("the last name before the notes", f"It is valid.¹ So says {ERIE}\n\n¹ 380 U.S. 460.", [None]),
    ("the case that the sentence is about", f"In {HANNA}, the Court limited {ERIE}. 380 U.S. 460.", [HANNA]),
    ("the same, in a footnote", f"In {HANNA}, the Court limited {ERIE} sharply.¹\n\n¹ 380 U.S. 460.", [HANNA]),
    ("a name that ends the sentence before", f"We begin with {ERIE}. Service is valid. 380 U.S. 460.", [None]),
    ("a turn to another case", f"In {ERIE}, it began. In Hanna, the Court went on. 380 U.S. 460.", [None]),
    ("a list's next entry", f"1. In {ERIE}, it began\n2. Service of process: 380 U.S. 460", [None]),
    ("the parallel of a pin", f"In {ERIE}, it began. Id. at p. 78, n. 2, 58 S. Ct. 817.", [None]),
]
# fmt: on


@pytest.mark.parametrize(("text", "names"), [row[1:] for row in NAMES], ids=[row[0] for row in NAMES])
def test_an_address_takes_the_name_that_the_text_means(text, names):
    cited = [citation for citation in citeground.extract(text) if citation.form == "full"]
    assert [citation.name for citation in cited] == names


def test_a_name_from_elsewhere_is_marked_as_inferred_and_resolves_to_the_address():
    named, address = citeground.extract(f"It follows from {HANNA}.¹\n\n¹ 380 U.S. 460.")
    assert address.name_is_inferred
    assert named.key == address.key == "us:380 U.S. 460"
