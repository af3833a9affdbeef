import pytest
from hypothesis import given
from hypothesis import strategies as st

import citeground
from citeground.claims.attribution import quotations
from citeground.claims.propositions import claim_of
from citeground.claims.prose import Prose

WORDS = "the duty follows the passenger to the shore"
Q = f"“{WORDS}”"
LARK, CRANE = "Lark v. Tern, 30 F.4th 100, 101 (2d Cir. 2022)", "Crane v. Heron, 12 F.4th 9, 11 (2d Cir. 2021)"
OF_LARK, OF_CRANE = ["us:30 F.4th 100"], ["us:12 F.4th 9"]


def read(text):
    return Prose(text, citeground.extract(text))


# fmt: off
SURE = [
    ("a citation sentence", f"We think {Q}. {LARK}.", OF_LARK),
    ("straight marks", f'We think "{WORDS}." {LARK}.', OF_LARK),
    ("single marks", f"We think ‘{WORDS}’. {LARK}.", OF_LARK),
    ("a citation clause", f"Since “{WORDS},” {LARK}, the claim stands.", OF_LARK),
    ("a parenthetical that is all quotation", f"It is so. {CRANE}; {LARK} ({Q}).", OF_LARK),
    ("a parenthetical with a lead", f"It is so. See {LARK} (holding that {Q}).", OF_LARK),
    ("the case speaks", f"In {LARK}, the court held that {Q}. See also {CRANE}.", OF_LARK),
    ("id.", f"It is so. {LARK}. Indeed, {Q}. Id. at 102.", OF_LARK),
    ("a short form", f"See {LARK}; {CRANE}. And {Q}. Lark, 30 F.4th at 102.", OF_LARK),
    ("a short name that is only partly read", f"See {LARK}. And “{WORDS}.” Ctr. for Lark, 30 F.4th at 102.", OF_LARK),
    ("a judge's name first", f"Indeed, “{WORDS}.” Wren, J., dissenting in {LARK}.", OF_LARK),
    ("words after the citation", f"Indeed, “{WORDS}.” {LARK}, and cases cited.", OF_LARK),
    ("a spaced e.g.", f"Indeed, “{WORDS}.” See, e. g., {LARK}.", OF_LARK),
    ("an indented block", f"The rule is old:\n\n    {WORDS}.\n\n{LARK}.", OF_LARK),
    ("a Markdown block", f"The rule is old:\n\n> {WORDS}.\n\n{LARK}.", OF_LARK),
    ("a block with its margins lost", f"The court explained:\n{WORDS}.\n{LARK}.", OF_LARK),
    ("a statute's block", f"28 U.S.C. § 1331\n\nprovides:\n\n    {WORDS}.\n\nSo.", ["us:28 U.S.C. § 1331"]),
    ("Ukrainian", "Відповідно до ст. 625 ЦК України «боржник сплачує борг без зволікань».", ["ua:435-15/625"]),
    ("after review was declined", f"See {LARK}, cert. denied, 598 U.S. 900 (2023) (holding that {Q}).", OF_LARK),
    ("a relative clause", f"Lark argues under 28 U.S.C. § 1331, which provides that {Q}.", ["us:28 U.S.C. § 1331"]),
    ("a block that ends in a citation", f"The court said:\n{WORDS}, under 28 U.S.C. § 1331.\n{LARK}.", OF_LARK),
    ("prose after a block", f"He argues:\nNo duty lay.\nNot so. See {CRANE}. We think {Q}\n{LARK}.", OF_LARK),
    ("a note under its number", f"We think “{WORDS}.”27\nSo it is.\n   27\n   {LARK}.\n", OF_LARK),
    ("an endnote", f"We think “{WORDS}.”\n 4\n {'So it is. ' * 900}\n 3\n .\n {CRANE}.\n 4\n .\n {LARK}.", OF_LARK),
    ("a Bates number", f"It wrote of {Q}. FERRY-000354. See {LARK}.", []),
    ("the record", f"She swore that {Q}. Lark Decl. ¶ 4. See {LARK}.", []),
    ("the record, with no verb", f"The sign read {Q}. ECF No. 3 at 2; {LARK}.", []),
    ("a party's words", f"The complaint alleges that {Q}. See {LARK}.", []),
    ("a scare quote", f"This “warning” was none. {LARK}.", []),
    ("a defined term", f"The boat (the “evening ferry to the point”) sank. {LARK}.", []),
    ("a title", f"It published “A Guide to Safe Travel on Inland Waters.” {LARK}.", []),
    ("an order's title", "Згідно зі ст. 625 ЦК України видано наказ № 4 «Питання сплати боргів у воєнний час».", []),
    ("what the authority does not say", f"28 U.S.C. § 1331 provides much, but does not say {Q}.", []),
    ("a case that opens the next sentence", f"Counsel said {Q}. {LARK} is to the contrary.", []),
    ("a looser signal", f"We think {Q}. Cf. {LARK}.", []),
    ("two short terms in single marks", f"An 'oar' is no part of what the tariff calls a 'sail'. {LARK}.", []),
    ("a mark that is never closed", f"We think “{WORDS}. {LARK}.", []),
]
# fmt: on


@pytest.mark.parametrize(("reason", "text", "keys"), SURE, ids=[row[0] for row in SURE])
def test_whose_words_the_document_plainly_says_they_are(reason, text, keys):
    prose = read(text)
    assert [prose.citations[found.sources[0]].key for found in quotations(prose) if found.is_sure] == keys


def test_a_quoted_case_is_a_possible_source_too():
    prose = read(f"We think {Q}. {LARK} (quoting {CRANE}).")
    [found] = quotations(prose)
    assert [prose.citations[index].key for index in found.sources] == OF_LARK + OF_CRANE


def test_a_footnote_at_the_foot_of_a_page_is_no_part_of_a_quotation():
    text = f"We think “the duty follows the\n\n4\n  The ladder was dry.\n\fpassenger to the shore.” {LARK}."
    assert [found.text for found in quotations(read(text))] == [f"{WORDS}."]


@pytest.mark.parametrize(
    ("text", "proposition", "signal"),
    [
        (f"It rained. A carrier must warn its passengers. See {LARK}.", "A carrier must warn its passengers.", "see"),
        (f"It is so. Cf. {LARK} (requiring a warning of wet ladders).", "requiring a warning of wet ladders", "cf."),
        (f"A carrier must warn. {LARK} (internal quotation marks omitted).", "A carrier must warn.", None),
        (f"A carrier need not warn. See {CRANE}. But see {LARK}.", "A carrier need not warn.", "but see"),
        (f"Cases\n\n{LARK} ............ 4, 9", "", None),
    ],
)
def test_the_proposition_and_its_signal(text, proposition, signal):
    prose = read(text)
    claim = claim_of(prose, len(prose.citations) - 1)
    assert (claim.proposition, claim.signal) == (proposition, signal)


PIECES = [LARK, "Id.", "28 U.S.C. § 1331", WORDS, *"“”\"'()[]:;. \n\f", "See ", "held that ", "\n\n    ", "\n> "]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_quotations_in_order_and_a_claim_for_each_citation(text):
    prose = read(text)
    found = list(quotations(prose))
    edges = [edge for quotation in found for edge in (quotation.start, quotation.end)]
    assert edges == sorted(edges)
    assert all(0 <= index < len(prose.citations) for quotation in found for index in quotation.sources)
    assert all(claim_of(prose, index).proposition.count("\n") == 0 for index in range(len(prose.citations)))


def test_a_sentence_with_no_end_gives_a_quotation_only_its_nearest_citations():
    prose = read(f"{LARK} and " * 200 + f"{CRANE} held {Q}")
    [quotation] = quotations(prose)
    assert sorted(quotation.sources) == list(range(176, 201))


@pytest.mark.parametrize("passing", ["and so Crane's test governs", "and so Crane 's test governs", "unlike Crane"])
def test_a_case_that_is_named_in_passing_does_not_answer_for_the_words(passing):
    before = f"See {CRANE}; {LARK}. Here “{WORDS},” {passing}."
    [alone] = quotations(read(before))
    assert not alone.is_sure
    [cited] = quotations(prose := read(f"{before} Lark, 30 F.4th at 102."))
    assert (prose.citations[cited.sources[0]].key, cited.is_sure) == (OF_LARK[0], True)


@pytest.mark.parametrize("credit", ["under Crane", "according to Crane", "(Crane)"])
def test_a_bare_name_that_is_given_as_the_source_answers_for_the_words(credit):
    [quotation] = quotations(prose := read(f"See {CRANE}; {LARK}. Here {Q} {credit}."))
    assert (prose.citations[quotation.sources[0]].key, quotation.is_sure) == (OF_CRANE[0], True)
