"""The collection's known flaws accuse nothing, in a store of any age."""

import json
import re
import tarfile
from dataclasses import replace

import pytest

import citeground
from citeground.corpus.sources.cap.texts import case_texts
from citeground.corpus.sources.cap.volumes import CAP, volume_facts
from citeground.corpus.store.writer import Part, write_parts
from citeground.model.authority import Case, Completeness, Coverage, TextKind
from tests.corpus.sources.cap.test_cap_import import zipped
from tests.publishers import Cap, cap_case


def store_as_released(folder, volume, rows, pages=None):
    """With the claim to the whole volume, the last pages and the marks just as the publisher gives them."""
    collection = f"us:{volume}"
    facts = volume_facts(collection, rows, lambda _, cause: pytest.fail(cause))
    cases = [
        replace(case, source=CAP, last_page=int(row["last_page"]))
        for case, row in zip((fact for fact in facts if isinstance(fact, Case)), rows, strict=True)
    ]
    whole = Coverage(collection=collection, completeness=Completeness.NEAR_COMPLETE, source=CAP)
    texts = {case.record: case_texts(case.record, html) for case, html in zip(cases, pages or (), strict=False)}
    write_parts(folder / "cap.sqlite", [Part(collection, [*cases, whole]), *map(Part, texts, texts.values())])
    return list(texts.values())


def rules(text, folder):
    return [finding.rule for finding in citeground.check(text, corpus=folder).citations[0].findings]


@pytest.mark.parametrize(
    ("way", "reporter", "year"),
    [
        *(("stored", reporter, 1990) for reporter in ("N.E.2d", "A.2d", "P.2d", "S.W.2d")),
        *(("stored", reporter, 2005) for reporter in ("N.W.2d", "So. 2d", "S.E.2d")),
        ("fetched", "N.E.2d", 1990),
    ],
)
def test_a_case_of_a_state_that_a_regional_volume_lacks_is_not_flagged(serve, tmp_path, way, reporter, year):
    volume, spans = f"550 {reporter}", [(100, 110), (110, 120), (300, 300)]
    rows = [
        cap_case(f"Lark{'s' * at} v. Tern", volume, *span, day=str(year), court="") for at, span in enumerate(spans)
    ]
    if way == "stored":
        store_as_released(tmp_path, volume, rows)
    else:
        serve("CAP", Cap().add(volume, "regional", rows))
    # Before the cases, on the last page of one, in a gap, on a page of orders, and after them all.
    cited = [f"Oxbow v. Perrin, {volume} {page}." for page in (50, 120, 200, 300, 900)]
    checked = [citeground.check(text, corpus=tmp_path, online=way == "fetched").citations[0] for text in cited]
    assert [citation.verdict for citation in checked] == ["unchecked"] * 5
    assert citeground.check(f"Lark v. Tern, {volume} 100.", corpus=tmp_path).citations[0].verdict == "verified"


def test_a_page_inside_a_scanned_regional_case_is_still_wrong(tmp_path):
    store_as_released(tmp_path, "550 N.E.2d", [cap_case("Lark v. Tern", "550 N.E.2d", 100, 110, day="1990")])
    assert citeground.check("Oxbow v. Perrin, 550 N.E.2d 105.", corpus=tmp_path).citations[0].verdict == "wrong"


def test_a_guessed_last_page_bounds_no_pin_but_the_next_case_does(tmp_path):
    spans = {"Lark v. Tern": (100, 100), "Marlowe v. Bank": (120, 130)}
    rows = [cap_case(name, "925 F.3d", *span, day=f"2019-06-{span[0] // 10}") for name, span in spans.items()]
    store_as_released(tmp_path, "925 F.3d", rows)
    flagged = [
        pin for pin in (99, 100, 110, 125) if "pin-mismatch" in rules(f"Lark v. Tern, 925 F.3d 100, {pin}.", tmp_path)
    ]
    assert flagged == [99, 125]


def test_puerto_ricos_reports_say_nothing_of_the_pacific_reporter(serve, tmp_path):
    rows = [cap_case("Lark v. Tern", "50 P.R.", 100, 120, day="1936", court="P.R.")]
    server = serve("CAP", Cap().add("50 P.R.", "pr", rows))
    citeground.check("Oxbow v. Perrin, 50 P. 110 (Cal. 1897).", corpus=tmp_path, online=True)
    assert server.requests == []
    store_as_released(tmp_path, "50 P.", rows)
    for page in (100, 110, 200):
        assert rules(f"Oxbow v. Perrin, 50 P. {page} (Cal. 1897).", tmp_path) == ["not-covered"]


@pytest.mark.parametrize("order", [[["148"], ["148-2"]], [["148-2"], ["148"], ["148-2"]], [["148-2", "148"], ["148"]]])
def test_a_volumes_two_folders_do_not_replace_each_other(run, tmp_path, order):
    cases = {"148": ("Lark v. Tern", 1), "148-2": ("Marlowe v. Bank", 700)}
    for folder, (name, page) in cases.items():
        table = json.dumps([cap_case(name, "148 A.3d", page, page + 5, day="2016")])
        zipped(tmp_path / f"{folder}.zip", {"metadata/CasesMetadata.json": table})
    for folders in order:
        assert run("corpus", "import", "cap", *(f"{folder}.zip" for folder in folders), "--corpus", "c").status == 0
    for name, page in cases.values():
        assert citeground.check(f"{name}, 148 A.3d {page}.", corpus=tmp_path / "c").citations[0].verdict == "verified"


# Where two reporters' numbers overlap: the volume's first mark, and which use of a number is the volume's.
OVERLAPPING = {"122_N_E_3d_432.html": (436, 0), "217_Cal_Rptr_3d_704.html": (707, 0), "906_N_W_2d_436.html": (438, -1)}


def true_pins(row, html, texts):
    """Words a little after each of the volume's own marks, read from the markup without the code under test."""
    start, use = OVERLAPPING.get(row["html"], (int(row["first_page"]) + 1, 0))
    end = max(int(row["last_page"]), start + 30 * (row["first_page"] == row["last_page"]))
    body = "\n".join(text.body for text in texts if text.kind is not TextKind.HEAD_MATTER)
    html = re.sub(r"<aside.*?</aside>", "", html, flags=re.DOTALL)
    marked = re.sub(r'<a[^>]*index="1"[^>]*>\*(\d+)</a>', r"{\1}", html)
    for page in range(start, end + 1):
        if places := [mark.end() for mark in re.finditer(rf"\{{{page}\}}", marked)]:
            words = re.search(r"(?: [a-z]+){7} ", marked[places[use] :].partition("{")[0][300:1500])
            if words and body.count(words[0]) == 1:
                yield page, words[0].strip()


def test_no_correct_pin_in_the_real_fastcase_cases_is_flagged(tmp_path, data):
    with tarfile.open(data / "native/cap_fastcase.tar.xz") as archive:
        files = {
            member.name.rpartition("/")[2]: archive.extractfile(member).read() for member in archive if member.isfile()
        }
    right, wrong = [], []
    for row in json.loads(files["rows.json"]):
        cite = next(each["cite"] for each in row["citations"] if each["cite"].endswith(f" {row['first_page']}"))
        folder, html = tmp_path / row["html"], files[row["html"]]
        [texts] = store_as_released(folder, cite.rpartition(" ")[0], [row], [html])
        for page, words in true_pins(row, html.decode(), texts):
            for pin, outcomes in ((page, right), (page + 3, wrong)):
                text = f'"{words}." {row["name_abbreviation"]}, {cite}, {pin}.'
                outcomes.append((text, "pin-mismatch" in rules(text, folder)))
    assert len(right) > 100
    assert [text for text, is_flagged in right if is_flagged] == []
    assert sum(is_flagged for _, is_flagged in wrong) > 0.85 * len(wrong)
