import csv
import io
import json
import re
from dataclasses import replace

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.evaluation.graphs import civil, require_the_extra, response, results

require_the_extra()

from citeground.evaluation.output.as_csv import render_csv  # noqa: E402
from citeground.evaluation.output.as_html import render_html  # noqa: E402
from citeground.evaluation.output.as_json import render_json  # noqa: E402
from citeground.evaluation.output.as_text import render_text  # noqa: E402
from citeground.evaluation.output.wording import decimal, percent, span  # noqa: E402

HOSTILE = "=1+1 <script>$\\x$</script> \x1b[31m"


@pytest.fixture(scope="module")
def found(ua):
    return results(
        ua,
        response(f"<img src=x> {civil(625, 21, 9998)}", HOSTILE, query="@борг", domain="<b>civil"),
        response("", HOSTILE, query="спадщина", domain="family"),
        response(civil(625), "Модель", query="@борг", domain="<b>civil"),
        response(civil(1216), "Модель", query="спадщина"),
    )


def rows(found, level):
    return list(csv.DictReader(io.StringIO(render_csv(found, level).removeprefix("\ufeff"), newline="")))


def test_json_has_plain_numbers_for_each_system_and_the_detail_beside_them(found):
    whole = json.loads(render_json(found))
    system = whole["systems"][HOSTILE]
    plain = [system[name] for name in ("cg", "cp", "cr", "ct", "cq", "density", "no_cite")]
    assert (whole["schema_version"], plain) == (1, pytest.approx([2 / 3, 2 / 3, 1 / 3, 2 / 3, 0.5, 1.5, 1]))
    assert system["flags"] == {"fabricated": 1, "suspect": 0, "unknown": 0, "real": 1}
    assert system["domains"]["family"]["reasons"]["cp"] == "nothing is cited"
    assert (system["rates"]["fabricated"]["count"], system["rates"]["fabricated"]["checked"]) == (1, 3)
    last = whole["responses"][0]["citations"][-1]
    assert (last["key"], last["cp"], last["findings"][0]["rule"]) == ("ua:435-15/9998", 0, "not-found")


@pytest.mark.parametrize(("level", "count"), [("system", 2), ("domain", 4), ("response", 4), ("citation", 5)])
def test_csv_has_a_row_for_each_and_no_formula(found, level, count):
    table = rows(found, level)
    assert (len(table), table[0]["system"]) == (count, f"'{HOSTILE}")
    assert [cell for row in table for cell in row.values() if cell.startswith(("=", "@"))] == []
    assert (table[-1]["cg"], table[-1]["cq"]) == ("1.0", "1.0")


def test_csv_leaves_an_undecided_figure_empty_and_says_why():
    [row] = rows(results(None, civil(1)), "response")
    assert (row["cg"], row["flagged"], row["misattributed"], row["fabricated"]) == ("", "", "", "0")
    assert row["reasons"].startswith("cg: there is no citation graph")
    assert render_csv(results(None, ""), "citation").startswith("\ufeffsystem,")


def test_the_terminal_gets_no_control_characters_and_is_told_what_the_flags_are(found):
    text = render_text(found)
    assert "\x1b" not in text
    assert "Of the 2 citations that CG flags, 1 is real and only missing from the graph, and 1 proved" in text
    assert re.search(r"Модель +2 +0 +2 +1\.0 +2 +0 +0 +0 +0 +0\n", text)


def test_html_stands_alone_and_keeps_users_text_as_text(found):
    html = render_html(found)
    page = LexborHTMLParser(html)
    assert page.css("script, img, link, iframe, #domains b") == []
    assert {link.attributes["href"].split("/")[2] for link in page.css("a")} == {"zakon.rada.gov.ua"}
    assert len(page.css("#plots svg")) == 2
    assert [cell.text() for cell in page.css("#split tbody tr")[0].css("td")][:-1] == ["1", "2", "", "1", "0", "0", "1"]
    assert "<img src=x>" in page.css_first("#flagged blockquote").text()
    assert "There is no Цивільний кодекс України, ст. 9998" in page.css_first("#flagged td").text()
    assert render_html(found) == html


@pytest.mark.parametrize("texts", [[""], [civil(1)], ["Див. ст. 10."]])
@pytest.mark.parametrize("has_graph", [True, False])
def test_every_format_copes_with_next_to_nothing(ua, has_graph, texts):
    bare = results(ua if has_graph else None, *texts)
    assert "1 response from 1 system" in render_text(bare)
    assert "1 response from 1 system" in render_html(bare)
    assert json.loads(render_json(bare), parse_constant=pytest.fail)["systems"]["a"]["intervals"]["cg"] is None
    assert len(rows(bare, "domain")) == 1


def test_no_report_leads_with_what_silence_earns(ua):
    quiet = results(ua, f"{civil(21)} Див. ст. 5 Закону України «Про вигадані речі».", *[""] * 9)
    text, page = render_text(quiet), LexborHTMLParser(render_html(quiet))
    for whole, lead in ((text, text.partition("CITATIONS")[0]), (page.text(), page.css_first("#scores").text())):
        assert ("0.900" in whole, "0.900" in lead, "best 1.000" in lead, "n = 1" in lead) == (True, False, True, True)
    warning = json.loads(render_json(quiet))["graph_warning"]
    assert "too small for CG or CR to mean anything: it has only 5 decisions and lacks 1 of the 1" in warning
    assert page.css_first("header #small-graph").text() == warning
    assert text.index("too small") < text.index("SCORES")


@pytest.mark.parametrize(
    ("cited", "is_too_small"), [((1, 2, 21), False), ((1, 21, 22), True), ((1, 9997, 9998), False)]
)
def test_a_graph_of_many_decisions_is_too_small_if_it_lacks_most_real_authorities(ua, cited, is_too_small):
    found = results(ua, civil(*cited))
    method = replace(found.method, size=replace(found.method.size, decisions=50_000))
    assert ("too small" in render_text(replace(found, method=method))) == is_too_small


def test_a_report_opens_with_the_systems_that_pad_or_always_cite_the_same():
    answers = {"pads": civil(9999, *range(1, 21)), "varies": civil("{}"), "constant": civil(625)}
    found = results(
        None, *(response(a.format(n), name, query=f"q{n}") for name, a in answers.items() for n in (1, 2, 3))
    )
    said = [each.text() for each in LexborHTMLParser(render_html(found)).css("header .caution")]
    assert [each.partition(". ")[0] for each in said] == [
        "constant cites the same one authority, and nothing else, for 3 of 3 questions",
        "pads has a wrong or suspect citation in 3 of 3 responses",
        "pads cites the same 21 authorities, and nothing else, for 3 of 3 questions",
    ]
    assert " ".join(said) in " ".join(render_text(found).partition("SCORES")[0].split())
    whole = json.loads(render_json(found))
    assert (whole["notes"][:3], [own["authorities"] for own in whole["systems"].values()]) == (said, [1, 21, 3])


def test_a_rate_is_shown_with_how_many_were_checked_for_its_type():
    text = render_text(results(None, civil(1, 2, 9999)))
    assert re.search(r"1 fabricated +33.3% \(1 of 3\) +3 +1 +0 ", text)
    assert re.search(r"4 stale +0.0% \(0 of 3\) +2 +0 +0 ", text)


def test_a_silent_system_does_not_speak_for_one_that_cites():
    text = render_text(results(None, response(civil(1), "honest"), response("", "silent")))
    assert "type 2 misattributed: no quotation, pin or claim could be compared" in text


def test_an_invented_part_of_a_real_article_is_fabricated_but_not_nonexistent(ua):
    found = results(ua, "Див. ч. 47 ст. 21 ЦК України.")
    flags, _, rates = render_text(found).partition("HALLUCINATION RATES")
    assert ("fabricated" in flags, bool(re.search(r"1 fabricated +100.0%", rates))) == (False, True)
    assert "abricated" not in LexborHTMLParser(render_html(found)).css_first("#split").text()


def test_a_fault_is_never_rounded_away():
    assert (decimal(0.9999), decimal(1), percent(0.0001), percent(0)) == ("0.999", "1.000", "<0.1%", "0.0%")
    assert span((0.996, 0.999)) == "0.99–1.00"
