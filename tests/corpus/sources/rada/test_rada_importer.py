import gzip
from datetime import date
from email.message import EmailMessage
from itertools import permutations

import pytest

from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sync.importing import import_files
from citeground.model.errors import CorpusError
from tests.corpus.sources.rada.stand_in import (
    LAW,
    articles,
    checked,
    cite,
    contents,
    downloaded,
    in_a_browser,
    outcome,
    served,
    wordings,
)

DAY = "2015-03-01"
SIGNED = [*articles("1 2"), "Президент України"]
BARE = "".join(f"<p>{text}</p>" for text in SIGNED)
EDITIONS = {
    "2005-01-01": articles("1 2 2-1 3"),
    "2010-01-01": [*articles("1"), *articles("2 2-1", "стоять"), *articles("3")],
    "2020-01-01": [
        *articles("1 2 3 3-1 3-2"),
        "{Закон доповнено статтею 3-2 згідно із Законом № 7-VIII від 05.06.2016}",
    ],
}


@pytest.fixture
def load(tmp_path):
    """Import files, by name. Returns the corpus; `load.rejects` has the causes."""

    def load(files, corpus="corpus", as_of=None):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        folder = CorpusFolder(tmp_path / corpus, will_be_written=True)
        paths = [tmp_path / name for name in files]
        import_files("rada", paths, folder, reject=lambda _, cause: load.rejects.append(cause), as_of=as_of)
        return folder.path

    load.rejects = []
    return load


def single_file(html):
    message = EmailMessage()
    message.add_related(html, subtype="html", cte="quoted-printable")
    return message.as_bytes()


@pytest.mark.parametrize(
    ("name", "content", "as_of"),
    [
        pytest.param("a.html", served(LAW, DAY, articles("1 2")), None, id="served"),
        pytest.param("435-15 ed20010101.htm", downloaded(LAW, DAY, articles("1 2")), None, id="misnamed"),
        pytest.param("Про хмари.html", in_a_browser(DAY, SIGNED), None, id="saved by a browser"),
        pytest.param("a.mhtml", single_file(in_a_browser(DAY, SIGNED)), None, id="as a single file"),
        pytest.param("a.htm.gz", gzip.compress(served(LAW, DAY, SIGNED).encode()), None, id="compressed"),
        pytest.param("a.htm", downloaded(LAW, DAY, SIGNED).encode("cp1251"), None, id="in windows-1251"),
        pytest.param("a.htm", in_a_browser(DAY, SIGNED).replace("p>", "pre>"), None, id="preformatted"),
        pytest.param("9901-15_ed20150301.html", BARE, None, id="named by number and day"),
        pytest.param("2015-03-01 закон 9901-15.html", BARE, None, id="named by day and number"),
        pytest.param("9901-15.html", BARE, date(2015, 3, 1), id="dated by the option"),
    ],
)
def test_a_page_is_read_however_it_was_saved(load, name, content, as_of):
    corpus = load({name: content}, as_of=as_of)
    assert wordings(corpus, f"ua:{LAW}/2") == [("пливуть.", DAY, "None")]
    assert outcome(corpus, cite(2), DAY) == "verified"
    assert outcome(corpus, cite(200), DAY) == "wrong not-found"


def test_a_file_name_can_spell_the_constitutions_number_in_latin(load):
    assert wordings(load({"254k_96-vr_ed20150301.html": BARE}), "ua:254к/96-вр/1") == [("пливуть.", DAY, "None")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(BARE, "which act", id="no number"),
        pytest.param(in_a_browser(DAY, SIGNED).replace("Редакція", ""), "--as-of", id="no date"),
        pytest.param(in_a_browser(DAY, articles("1 2")), "cut off", id="saved before it had loaded"),
        pytest.param(in_a_browser(DAY, SIGNED, after_title=" (Сторінка 2 з 2)"), "cut off", id="one of its pages"),
        pytest.param(served("435-15", DAY, articles("700 701")), "beginning", id="no beginning"),
        pytest.param(gzip.compress(BARE.encode())[:-20], "cut off", id="a broken archive"),
        pytest.param("<html><p>Доступ заборонено</p></html>", "not an act", id="an error page"),
        pytest.param(bytes(range(256)), "not a web page", id="binary"),
        pytest.param(b"", "not an act", id="empty"),
    ],
)
def test_a_page_that_cannot_be_used_gets_its_cause(load, content, cause):
    with pytest.raises(CorpusError, match=f"page.html: .*{cause}"):
        load({"page.html": content})
    corpus = load({"page.html": content, "good.html": served(LAW, DAY, SIGNED)})
    assert [cause in rejected for rejected in load.rejects] == [True]
    assert outcome(corpus, cite(1), DAY) == "verified"


@pytest.mark.parametrize("form", [served, downloaded])
def test_a_page_cut_anywhere_in_its_articles_is_refused(load, form):
    page = form(LAW, DAY, articles("1 2 3"))
    for end in range(0, page.rindex("пливуть"), 23):
        with pytest.raises(CorpusError):
            load({"9901-15_ed20150301.html": page[:end]})


def test_editions_give_the_same_corpus_in_any_order_and_any_number_of_runs(load):
    files = {f"{day}.html": served(LAW, day, paragraphs) for day, paragraphs in EDITIONS.items()}
    at_once = load(files)
    assert wordings(at_once, f"ua:{LAW}/1") == [("пливуть.", "2005-01-01", "None")]
    assert wordings(at_once, f"ua:{LAW}/2") == [
        ("пливуть.", "2005-01-01", "2010-01-01"),
        ("стоять.", "2010-01-01", "2020-01-01"),
        ("пливуть.", "2020-01-01", "None"),
    ]
    assert wordings(at_once, f"ua:{LAW}/2-1")[-1] == ("стоять.", "2010-01-01", "2020-01-01")
    for number, order in enumerate(permutations(files)):
        for name in (*order, order[0]):
            corpus = load({name: files[name]}, f"corpus{number}")
        assert contents(corpus, LAW) == contents(at_once, LAW)


@pytest.mark.parametrize(
    ("article", "day", "expected"),
    [
        ("3-1", "2010-01-01", "wrong not-in-force"),
        ("3-1", "2007-01-01", "suspect not-in-force"),
        ("3-1", "2015-01-01", "unchecked not-covered"),
        ("3-1", "2020-01-01", "verified"),
        ("3-1", "2021-01-01", "verified stale-source"),
        ("3-2", "2015-01-01", "wrong not-in-force"),
        ("3-2", "2018-01-01", "verified"),
        ("2-1", "2004-01-01", "unchecked detail-unchecked"),
        ("2-1", "2015-01-01", "unchecked not-covered"),
        ("2-1", "2021-01-01", "suspect not-in-force"),
        ("3-3", "2020-01-01", "suspect not-found"),
        ("1", "2002-01-01", "wrong not-in-force"),
    ],
)
def test_the_editions_around_a_day_decide(load, article, day, expected):
    corpus = load({f"{day}.html": served(LAW, day, paragraphs) for day, paragraphs in EDITIONS.items()})
    assert outcome(corpus, cite(article), day) == expected


def test_an_old_edition_saved_lately_is_not_taken_for_todays_law(load):
    corpus = load({"a.html": downloaded("2341-14", "2005-01-01", articles("1 2"))})
    assert outcome(corpus, "ст. 111-1 КК України", "2025-09-22") == "verified"


def test_a_skipped_number_is_never_called_invented(load):
    assert outcome(load({"a.html": served(LAW, DAY, articles("1 3"))}), cite(2), DAY) == "suspect not-in-force"


def test_a_page_that_says_its_act_is_repealed_does_not_verify_it_today(load):
    corpus = load({"a.html": served(LAW, DAY, SIGNED, state="Втратив чинність")})
    assert (outcome(corpus, cite(1)), outcome(corpus, cite(1), DAY)) == ("suspect not-in-force", "verified")


def test_half_of_a_split_code_confirms_and_both_halves_can_accuse(load):
    day, text = "2026-01-01", "ст. 130 КУпАП"
    corpus = load({"b.html": in_a_browser(day, [*articles("213 213-9"), "Президент України"], official="8073-X")})
    assert outcome(corpus, "ст. 213-9 КУпАП", day) == "verified"
    assert outcome(corpus, text, day) == "verified stale-source"
    load({"a.html": served("80731-10", day, articles("1 2"))})
    assert outcome(corpus, "ст. 213-9 КУпАП", day) == outcome(corpus, "ст. 2 КУпАП", day) == "verified"
    assert "no longer listed by 2026-01-01" in checked(corpus, text, day).findings[0].message


def test_the_real_codes_import_to_a_stated_count(data, tmp_path):
    rejects, folder = [], CorpusFolder(tmp_path)
    counts = import_files("rada", [data / "ua/rada_html"], folder, reject=lambda *reject: rejects.append(reject))
    # The Administrative Offences Code has a page and a coverage for each half, and a coverage for both.
    facts = {"act": 24, "coverage": 25, "provision": 8_662, "text": 8_257, "revision": 16_247}
    assert (rejects, counts) == ([], facts)
    assert len({act.key for act in folder.store("rada").acts("ua")}) == 23
    [text] = folder.store("rada").texts("ua:2341-14/111-1")
    assert text.body.startswith("Стаття 111-1. ")
    assert "{" not in text.body
    assert outcome(tmp_path, "ст. 111-1 КК України", "2015-06-01") == "wrong not-in-force"
    assert outcome(tmp_path, "ст. 193 ГК України") == "suspect not-in-force"
    assert outcome(tmp_path, "ст. 130-9 КУпАП", "2025-09-01").endswith("not-found")


def test_a_real_page_that_is_cut_off_is_refused(data, load):
    page = gzip.decompress((data / "ua/rada_html/2947-14.htm.gz").read_bytes())
    with pytest.raises(CorpusError, match="cut off"):
        load({"2947-14_ed20250912.htm": page[: page.index(b"<p", len(page) // 2)] + b"</div></body></html>"})
