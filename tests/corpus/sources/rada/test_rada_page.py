import gzip
import re
from datetime import date

import pytest

from citeground.corpus.sources.rada.notes import Change
from citeground.corpus.sources.rada.page import read_rada_html
from citeground.model.errors import CorpusError
from index_build.rows import read_rows

BY = "Закону № 20-IX від 01.02.2020"


def page(*paragraphs):
    return read_rada_html(
        "<title>Пробний кодекс | від 03.04.2001 № 1-III</title>"
        + "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
        + "<table><tr><td><b>Редакція</b> від <b>05.06.2024</b><br><u>Постійна адреса: https://zakon.rada.gov.ua/go/1-14</u>"
        "<td>Законодавство України<br>станом на 07.08.2025</td></tr></table>"
    )


def statuses(*paragraphs):
    return {article.number: article.status for article in page(*paragraphs).articles}


def test_the_title_and_stamp_give_the_acts_number_and_dates():
    act = page("Стаття 1. Мета")
    assert (act.number, act.title) == ("1-14", "Пробний кодекс")
    assert (act.adopted, act.edition, act.saved) == (date(2001, 4, 3), date(2024, 6, 5), date(2025, 8, 7))


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        pytest.param(
            ['Стаття 1<span class=rvts37><span style="font-size:0px">-</span>2</span>. Мета'],
            {"1-2": "present"},
            id="a superscript",
        ),
        pytest.param(
            ["Стаття 1 - 2 . Мета", f"{{Статтю 1 - 3 виключено на підставі {BY} }}"],
            {"1-2": "present", "1-3": "removed"},
            id="a superscript spaced out",
        ),
        pytest.param(
            ["Стаття 1. Мета", "( Статтю 2 виключено на підставі Закону N 20-IV ( 20-15 ) від 01.02.2003 )"],
            {"1": "present", "2": "removed"},
            id="an old edition's note",
        ),
        pytest.param(
            ["Стаття 1. Мета { Статтю 2 виключено на підставі Закону", "N 20-12 від 01.02.93 }"],
            {"1": "present", "2": "removed"},
            id="a note broken between paragraphs",
        ),
        pytest.param(["Cтаття 1. Мета"], {"1": "present"}, id="a Latin C"),
        pytest.param(["Стаття 1. Виключення зі списку"], {"1": "present"}, id="a heading about exclusion"),
        pytest.param([f"Стаття 1. {{Статтю 1 виключено на підставі {BY}}}"], {"1": "removed"}, id="a stub"),
        pytest.param(
            ["Стаття 1. Мета", f"{{Частину другу статті 1 виключено на підставі {BY}}}"],
            {"1": "present"},
            id="only a part removed",
        ),
        pytest.param(
            ["Стаття 1. Мета", f"{{Главу 2 виключено на підставі {BY}}}", "Стаття 4. Строки"],
            {"1": "present", "2": "removed", "3": "removed", "4": "present"},
            id="a removed chapter leaves only a gap",
        ),
        pytest.param(
            [
                f"{{Статтю 1 виключено на підставі {BY}}}",
                "Стаття 1. Нова мета",
                "{До Кодексу включено статтю 1 згідно із Законом № 90-IX від 01.02.2022}",
            ],
            {"1": "present"},
            id="a number used again",
        ),
        pytest.param(
            [
                "{Статтю 1 визнано такою, що не відповідає Конституції, згідно з Рішенням № 1-р/2020 від 01.02.2020}",
                "Стаття 1. Мета",
            ],
            {"1": "removed"},
            id="struck down but still printed",
        ),
        pytest.param(["Стаття 200. Кінець", "Стаття 5. Чужа"], {"200": "present"}, id="another act's article"),
    ],
)
def test_articles_have_the_status_that_their_notes_give(paragraphs, expected):
    assert statuses(*paragraphs) == expected


@pytest.mark.parametrize(
    ("paragraphs", "text"),
    [
        pytest.param(["1. Так.", f"{{Частина перша в редакції {BY}}}", "2. Ні."], "1. Так.\n2. Ні.", id="no notes"),
        pytest.param(["Так.", "Глава 2", "ХМАРИ", "Стаття 2. Інша"], "Так.", id="no heading of the next chapter"),
        pytest.param(["Розділ V діє завжди і всюди."], "Розділ V діє завжди і всюди.", id="a sentence on a division"),
        pytest.param(["Так.", "Президент України", "І. ХМАРА"], "Так.", id="no signature"),
        pytest.param(["Президент України діє."], "Президент України діє.", id="a sentence on the President"),
        pytest.param(["Так.", "Стаття 9. Кінець", "Стаття 1. Чужа", "Ні."], "Так.", id="no quoted namesake"),
    ],
)
def test_an_articles_text_is_its_own_words(paragraphs, text):
    assert page("Стаття 1. Мета", *paragraphs).articles[0].text == f"Стаття 1. Мета\n{text}"


def test_an_enacting_law_printed_first_does_not_lend_its_words():
    act = page("Стаття 1. Схвалити кодекс.", "Стаття 2. Доручити.", "Стаття 1. Мета", "Стаття 2. Строки")
    assert [article.text for article in act.articles] == ["Стаття 1. Мета", "Стаття 2. Строки"]


def test_an_inserted_chapter_dates_its_articles():
    old, new = page(
        "Стаття 1. Мета",
        "Глава 1-1",
        "Стаття 1-1. Строки",
        "{Кодекс доповнено главою 1-1 згідно із Законом № 20-IX від 01.02.2020 - вводиться в дію з 1 травня 2020 року}",
    ).articles
    [insertion] = new.amendments
    assert old.amendments == ()
    assert (insertion.change, insertion.by) == (Change.INSERTED, "Law 20-IX")
    assert (insertion.adopted, insertion.effective) == (date(2020, 2, 1), date(2020, 5, 1))


def test_links_give_the_titles_of_other_laws():
    act = page('За <a href="https://zakon.rada.gov.ua/laws/show/7-20#n3">Законом України</a> "Про хмари" так.')
    assert act.linked_laws == {"7-20": "Про хмари"}


def test_another_page_is_refused():
    with pytest.raises(CorpusError, match="not an act"):
        read_rada_html("<p>Новини парламенту</p>")


def test_the_real_codes_agree_with_an_independent_reading(data):
    lists = {row["nreg"]: row for row in read_rows(data / "ua/codes_2025_article_lists.jsonl.xz")}
    for path in sorted(data.glob("ua/rada_html/*.htm.gz")):
        act = read_rada_html(gzip.decompress(path.read_bytes()).decode())
        listed = lists.pop(act.number)
        void = {a.number for a in act.articles if any(each.change is Change.STRUCK_DOWN for each in a.amendments)}
        assert {a.number for a in act.articles if a.status == "present"} == set(listed["articles"]) - void
        assert {a.number for a in act.articles if a.status == "removed"} >= set(listed["excluded"])
    assert not lists


def test_a_real_code_reads_the_same_with_its_superscripts_spaced_out(data):
    html = gzip.decompress((data / "ua/rada_html/2341-14.htm.gz").read_bytes()).decode()
    saved, spaced = (
        [(article.number, article.status, article.amendments) for article in read_rada_html(each).articles]
        for each in (html, re.sub("</?span[^>]*>", " ", html))
    )
    assert spaced == saved
