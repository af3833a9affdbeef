from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from citeground.corpus.layers import builtin_corpus
from citeground.jurisdictions.ua.jurisdiction import JURISDICTION
from citeground.jurisdictions.ua.known_acts import KNOWN_ACTS

TODAY = date(2025, 9, 22)
ACTS = {
    "ЦК України": "435-15",
    "Кодексу законів про працю України": "322-08",
    "Кримінального процесуального кодексу": "4651-17",
    "Конституції України": "254к/96-вр",
    "Закону України «Про оренду землі»": "161-14",
    "Закону України від 5 червня 2003 року № 898-IV": "898-15",
}
SPACES = st.sampled_from([" ", "  ", "\n", "\r\n", "\u00a0", "\t", " \n   "])
WORDS = (
    "ст.|статті |ч. |п. |пункту |1|0|12|999999|٣|²|-| – |, | |\n|.|(|)|«|»|\"|'|№ |/|ЦК|ПК|Закону |України "
    "|Про |про |цього |Кодексу|Конвенції|Протоколу |до |(далі - |від |31.02.2020|1 травня |-XII|-ВР|-рп/2008"
    "|справі |ВС |постанова |проти України»|заява |УРСР|Української |\ud800"
)
PIECES = st.sampled_from([*WORDS.split("|"), "9" * 5000, "²" * 5000])


def scan(text, as_of=TODAY):
    return JURISDICTION.scan(text, as_of, builtin_corpus())


@given(
    st.sampled_from(["", "ч. 2", "пунктом 3 частини першої"]),
    st.sampled_from(["ст.", "ст. ст.", "статті", "Статтями"]),
    st.lists(st.integers(1, 1300), min_size=1, max_size=5),
    st.sampled_from(sorted(ACTS)),
    st.data(),
)
def test_a_citation_survives_any_wrapping_and_spacing(pin, word, articles, act, draws):
    sentence = f"Суд керується {pin} {word} {', '.join(map(str, articles))} {act} і задовольняє позов."
    text = "".join(token + draws.draw(SPACES) for token in sentence.split())
    assert [citation.key for citation in scan(text)] == [f"ua:{ACTS[act]}/{article}" for article in articles]


@settings(max_examples=600)
@given(st.lists(PIECES, max_size=25).map("".join) | st.text(), st.dates())
def test_no_input_raises_and_every_span_is_true(text, as_of):
    for citation in scan(text, as_of):
        assert citation.text == text[citation.start : citation.end] != ""
        assert JURISDICTION.label(citation)
        assert (JURISDICTION.link(citation) or "https://").startswith("https://")
        assert all(finding.message for finding in JURISDICTION.impossibilities(citation, TODAY))


def test_every_name_in_the_table_means_its_act_on_the_day_it_took_over():
    for act in KNOWN_ACTS.values():
        titles = [] if act.names else [act.title, *act.titles]
        names = [*act.names, *(f"{name} Украины" for name in act.russian), *(f"Закону «{t}»" for t in titles)]
        for name in names:
            assert [c.key for c in scan(f"ст. 1 {name}", act.replaced)] == [f"ua:{act.number}/1"], name
