"""What made-up opinions are read to say of made-up cases."""

from datetime import date

import pytest

from citeground.corpus.citator.remarks import remarks_in
from citeground.corpus.citator.words import WORDS
from citeground.model.authority import Provenance, Text, TextKind

SOURCE = Provenance(id="test", title="Test", origin="made up", as_of=date(2026, 1, 1), may_accuse=False)
CASES = {
    "Ash": "Ashgrove v. Quill, 901 F.2d 10 (9th Cir. 1990)",
    "Elm": "Elmstead v. Pruitt, 902 F.2d 20 (9th Cir. 1991)",
    "Oak": "Oakhurst v. Tansy, 903 F.2d 30 (9th Cir. 1992)",
    "Yew": "Yewdale v. Marl, 904 F.2d 40 (9th Cir. 1993)",
}
FILLER = "The parties have briefed the matter at length, and the record is complete. " * 6
INTRODUCTION = "The earlier cases are {Ash}; {Elm}; and {Oak}. " + FILLER * 3 + "\n"


def read(body, kind=TextKind.MAJORITY):
    return remarks_in(Text(of="test/1", kind=kind, body=body.format(**CASES), source=SOURCE))


def said(body, kind=TextKind.MAJORITY):
    """As "Ash overruled by Oak"; with no "by", it is the opinion's own doing."""

    def by(remark):
        return "" if not remark.by else " by " + (remark.by.name[:3] if remark.by.key else remark.by.name or "someone")

    return sorted(f"{remark.about.name[:3]} {remark.words}{by(remark)}" for remark in read(body, kind))


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("We now overrule {Ash}.", ["Ash overruled"]),
        ("{Ash}, is hereby overruled.", ["Ash overruled"]),
        ("Ashgrove must be, and now is, overruled.", ["Ash overruled"]),
        ("We conclude that Ashgrove should be overruled.", ["Ash overruled"]),
        ("We have concluded, however, that Ashgrove must be overruled.", ["Ash overruled"]),
        ("We take this opportunity to overrule Ashgrove.", ["Ash overruled"]),
        ("We reverse the judgment and overrule Ashgrove v. Quill, supra.", ["Ash overruled"]),
        ("We overrule Ashgrove and Elmstead.", ["Ash overruled", "Elm overruled"]),
        ("We overrule {Ash}; {Elm}; and {Oak}.", ["Ash overruled", "Elm overruled", "Oak overruled"]),
        ("We overrule Ashgrove, and Elmstead controls.", ["Ash overruled"]),
        ("Ashgrove was wrong on the day of its decision. It is overruled.", ["Ash overruled"]),
        ("Since Ashgrove rests on the same ground as Elmstead, it is overruled.", ["Ash overruled"]),
        ("Ashgrove cannot be squared with Oakhurst, and we overrule it.", ["Ash overruled"]),
        ("We thus confirm that later decisions have overruled Ashgrove.", ["Ash overruled"]),
        ("After Oakhurst, Ashgrove is no longer good law.", ["Ash abrogated"]),
        ("To the extent that Ashgrove may suggest otherwise, it is overruled.", ["Ash overruled in part"]),
        ("To the extent the holding in Ashgrove differs from Oakhurst, it is overruled.", ["Ash overruled in part"]),
        ("We overrule that portion of the opinion in Ashgrove.", ["Ash overruled in part"]),
        ("Insofar as this conflicts with Ashgrove, the latter is overruled.", ["Ash overruled in part"]),
        ("We disapprove Ashgrove.", ["Ash disapproved"]),
        ("We decline to follow Ashgrove.", ["Ash questioned"]),
        ("Ashgrove was wrongly decided.", ["Ash questioned"]),
        ("Ashgrove is readily distinguishable.", ["Ash distinguished"]),
    ],
)
def test_an_opinion_treats_a_case_in_its_own_voice(sentence, expected):
    assert said(INTRODUCTION + sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("See {Ash}, overruled by {Oak}.", ["Ash overruled by Oak"]),
        ("See {Oak} (overruling {Ash}).", ["Ash overruled by Oak"]),
        ("In {Oak}, we overruled {Ash}.", ["Ash overruled by Oak"]),
        ("Ashgrove was overruled two years later in Oakhurst.", ["Ash overruled by Oak"]),
        ("Oakhurst overruled Ashgrove.", ["Ash overruled by Oak"]),
        ("Ashgrove has since been overruled.", ["Ash overruled by someone"]),
        ("Oakhurst implicitly overruled Ashgrove.", ["Ash abrogated by Oak"]),
        ("See {Ash}, abrogated by {Oak}.", ["Ash abrogated by Oak"]),
        ("See {Ash}, overruled on other grounds by {Oak}.", ["Ash overruled on other grounds by Oak"]),
        ("See {Ash}, overruled in part by {Oak}.", ["Ash overruled in part by Oak"]),
        ("Ashgrove's holding that notice is needless was overruled in Oakhurst.", ["Ash overruled in part by Oak"]),
        ("See {Ash}, superseded by statute, 28 U.S.C. § 1367.", ["Ash superseded by statute"]),
        ("See {Ash}, rev'd sub nom. {Oak}.", ["Ash reversed by Oak"]),
        ("See {Ash}, vacated as moot, {Oak}.", ["Ash vacated by Oak"]),
        ("See {Ash}, aff'd in part and rev'd in part, {Oak}.", ["Ash reversed in part by Oak"]),
        ("See {Ash}; {Elm}, overruled by {Oak}.", ["Elm overruled by Oak"]),
        ("See {Ash}; {Elm} (both overruled by {Oak}).", ["Ash overruled by Oak", "Elm overruled by Oak"]),
        # The next citation of a string is not overruled with the one before.
        ("See {Oak}, overruling {Ash}; {Elm}; {Yew}.", ["Ash overruled by Oak"]),
        ("See {Oak}, overruling {Ash}, and {Yew}, overruling {Elm}.", ["Ash overruled by Oak", "Elm overruled by Yew"]),
        ("See {Oak} (distinguishing {Ash}).", ["Ash distinguished by Oak"]),
    ],
)
def test_an_opinion_reports_who_treated_whom(sentence, expected):
    assert said(INTRODUCTION + sentence) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "We decline to overrule Ashgrove.",
        "We do not overrule Ashgrove.",
        "We need not decide whether Ashgrove should be overruled.",
        "Ashgrove has never been overruled.",
        "Nothing in Oakhurst overruled Ashgrove.",
        "Nor can Oakhurst, on any fair reading of the whole of that opinion, be taken to have overruled Ashgrove.",
        "Petitioner urges us to overrule Ashgrove.",
        "The Government argues that Ashgrove is no longer good law.",
        "The claim below was that Ashgrove had been overruled by Oakhurst.",
        "Ashgrove was overruled by Oakhurst, the appellant says.",
        "If Ashgrove is overruled, many titles will fail.",
        "To reach that result we would have to overrule Ashgrove.",
        "Either we must overrule Ashgrove or we must affirm.",
        "Should Ashgrove be overruled?",
        "Ashgrove should be overruled.",
        "The dissent believes that Oakhurst overruled Ashgrove.",
        "I would overrule Ashgrove.",
        'One writer has said that "Ashgrove is overruled in all but name."',
        "The objection was overruled. See {Ash}.",
        "Under Ashgrove, the motion is overruled.",
        "Ashgrove's first and second assigned errors are overruled.",
        "The third objection rests on Ashgrove. We overrule it.",
        "We reversed the conviction in Ashgrove.",
        "Ashgrove was questioned by the police.",
        "See {Oak} (rejecting Ashgrove abstention).",
        "See {Oak} (observing that a decision is properly overruled when its premise has gone).",
        "The cause of action did not survive the owner's death, see {Ash}.",
        "See {Ash}, cert. denied, 500 U.S. 901 (1991).",
        "We overrule Birchwood, a case that this opinion never cites.",
    ],
)
def test_what_is_denied_asked_for_or_said_of_something_else_is_no_treatment(sentence):
    assert said(INTRODUCTION + sentence) == []


@pytest.mark.parametrize(
    "passage",
    [
        "Ashgrove belongs to another age. Its premises have gone. We conclude that it may stand no longer.",
        "The appellee relies on Ashgrove. That decision is overruled.",
        "Ashgrove looks the other way. The views therein expressed must be regarded as overruled.",
    ],
)
def test_a_case_that_is_only_inferred_is_apparently_overruled(passage):
    assert said(INTRODUCTION + passage) == ["Ash apparently overruled"]


@pytest.mark.parametrize("kind", [TextKind.DISSENT, TextKind.CONCURRENCE, TextKind.PLURALITY, TextKind.HEAD_MATTER])
def test_only_the_court_overrules_but_anyone_can_report_a_reversal(kind):
    assert said("We overrule {Ash}. See {Elm}, rev'd sub nom. {Oak}.", kind) == ["Elm reversed by Oak"]


def test_a_dissents_account_of_an_overruling_is_not_taken_as_fact():
    assert said("See {Oak}, overruling {Ash}.", TextKind.DISSENT) == ["Ash apparently overruled by Oak"]


def test_a_dissent_is_told_apart_inside_one_text():
    body = "We overrule {Ash}. " + FILLER + "\nJUSTICE FERN, dissenting.\n{Elm}, is no longer good law."
    assert said(body, TextKind.OPINION) == ["Ash overruled"]


def test_a_name_that_two_cited_cases_share_is_not_resolved():
    assert said("See {Ash}; Ashgrove v. Quill, 955 F.2d 99 (9th Cir. 1992). We overrule Ashgrove.") == []


@pytest.mark.parametrize(
    ("cited", "called"),
    [
        ("Ashgrove v. Quill, 901 F.2d 10 (1990)", "Ash-grove"),
        ("Bramwell v. Quill, 901 F.2d 10 (1990)", "Bmmwell"),
        ("Ashgrove v. Quill, 901 *12 F.2d 10 (1990)", "Ashgrove"),
        ("The Marigold, 901 F.2d 10 (1990)", "The Marigold"),
    ],
)
def test_a_case_is_found_through_the_marks_of_a_scan_or_with_one_party(cited, called):
    assert [each.about.key for each in read(f"See {cited}. {FILLER}We overrule {called}.")] == ["us:901 F.2d 10"]


def test_a_remark_keeps_its_sentence_and_is_filed_under_each_parallel_citation():
    sentence = "We overrule Ashgrove v. Quill, 401 U.S. 901, 91 S. Ct. 999 (1971)."
    found = read(f"So much for the facts. {sentence} The rest follows.")
    assert [(each.about.key, each.sentence) for each in found] == [
        ("us:401 U.S. 901", sentence),
        ("us:91 S. Ct. 999", sentence),
    ]


@pytest.mark.parametrize(
    ("below", "ending", "expected"),
    [
        ("The Court of Appeals affirmed. 901 F.2d 10.", "Reversed.", ["reversed"]),
        ("The Court of Appeals affirmed. 901 F.2d 10.", "The judgment is vacated.", ["vacated"]),
        ("The Court of Appeals affirmed. 901 F.2d 10.", "We affirm as to costs.\nReversed.", ["reversed in part"]),
        ("The Court of Appeals affirmed. 901 F.2d 10.", "Affirmed.", []),
        ("The trial court agreed. 700 F. Supp. 10. The Court of Appeals reversed.", "Reversed.", []),
        ("That conflicts with {Elm}.", "Reversed.", []),
    ],
)
def test_the_decision_under_review_shares_the_fate_of_the_judgment(below, ending, expected):
    found = read(f"{below} We granted certiorari. {FILLER}\n{ending}")
    assert [(each.about.key, each.kind) for each in found] == [("us:901 F.2d 10", kind) for kind in expected]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("We hold that 9 U.S.C. § 2 is unconstitutional.", ("struck down", None)),
        ("We therefore hold § 2(a)(1) to be unconstitutional.", ("struck down", "(a)(1)")),
        ("We conclude that § 2 violates the First Amendment.", ("struck down", None)),
        ("We hold that § 2 is unconstitutional as applied to sailors.", ("struck down in part", None)),
        ("We hold that the residual clause of § 2(b) is unconstitutionally vague.", ("struck down in part", "(b)")),
        ("We hold that § 2 is not unconstitutional.", None),
        ("If we hold that § 2 is unconstitutional, the Act falls.", None),
        ("Petitioner asks that we hold § 2 unconstitutional.", None),
        ("We hold that § 2 is unconstitutional only if it reaches speech.", None),
        ("We hold that § 7 is unconstitutional.", None),
        ('The panel wrote, "We hold that § 2 is unconstitutional."', None),
    ],
)
def test_a_section_is_struck_down_only_by_a_plain_holding(sentence, expected):
    found = [
        (each.about.key, each.kind, each.about.pin) for each in read(f"The suit is under 9 U.S.C. § 2. {sentence}")
    ]
    assert found == ([("us:9 U.S.C. § 2", *expected)] if expected else [])


def test_a_dissent_strikes_nothing_down():
    assert read("We hold that 9 U.S.C. § 2 is unconstitutional.", TextKind.DISSENT) == []


@pytest.mark.parametrize("letters", [each for group in WORDS["screen"].values() for each in group])
def test_a_text_of_nothing_but_cue_words_says_nothing(letters):
    assert read(f"We {letters} Ashgrove, {letters} " * 40) == []
