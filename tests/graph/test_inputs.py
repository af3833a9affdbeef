"""Every form that decisions come in, and that each counts once."""

import csv
import gzip
import io
import json
import lzma
import zipfile
from datetime import date
from html import escape
from pathlib import Path

import pytest

from tests.graph.samples import cited, content, decisions, edges, lines, opened, rtf

TEXT = "УХВАЛА\n12 травня 2021 року м. Київ\nСуд керується статтею 625 Цивільного кодексу України."


def as_csv(rows):
    writer = csv.DictWriter(file := io.StringIO(), rows[0], delimiter=";")
    writer.writeheader()
    writer.writerows(rows)
    return file.getvalue().encode("cp1251")


def as_parquet(rows, **options):
    import pyarrow as pa
    from pyarrow import parquet

    typed = [{"doc_id": int(r["id"]), "date": date.fromisoformat(r["date"]), "full_text": r["text"]} for r in rows]
    parquet.write_table(pa.Table.from_pylist(typed), file := io.BytesIO(), **options)
    return file.getvalue()


FORMS = {
    "d.jsonl.gz": lambda rows: gzip.compress(lines(*rows).encode()),
    "d.jsonl.xz": lambda rows: lzma.compress(lines(*rows).encode()),
    "windows.jsonl": lambda rows: (lines(*rows) + "\n").replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell.jsonl": lambda rows: lines(*rows).encode("utf-16"),
    "no last line break.json": lambda rows: lines(*rows).strip(),
    "[d]*.csv": as_csv,
    "small groups.parquet": lambda rows: as_parquet(rows, row_group_size=3),
    "one group.parquet": as_parquet,
}


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr("citeground.graph.building.rows.SHARD_BYTES", 1000)
    monkeypatch.setattr("citeground.graph.building.rows.SHARD_ROWS", 7)


@pytest.mark.parametrize("name", FORMS)
def test_every_form_of_a_table_gives_the_same_graph(graph, small_shards, name):
    rows = decisions(30)
    graph("build", "d.jsonl", "--graph", "plain", files={"d.jsonl": lines(*rows)})
    built = graph("build", name, files={name: FORMS[name](rows)})
    assert (built["added"], built["already_held"], built["rejected"]) == (30, 0, 0)
    assert edges() == edges("plain")


@pytest.mark.parametrize("size", [1, 40, 41, 42, 82, 10_000])
def test_each_line_is_read_once_wherever_a_file_is_cut(graph, monkeypatch, size):
    monkeypatch.setattr("citeground.graph.building.rows.SHARD_BYTES", size)
    text = lines(*({"id": n, "text": "See 28 U.S.C. 1331."} for n in range(3)))
    assert len(text) == 3 * 41
    built = graph("build", "d.jsonl", files={"d.jsonl": text})
    assert (built["added"], built["already_held"], built["rejected"]) == (3, 0, 0)


def test_one_decision_in_five_forms_counts_once(graph):
    page = f'<html><body>Меню<textarea id="txtdepository">{escape(f"<p>{TEXT}</p>")}</textarea></body></html>'
    files = {"in/a.txt": TEXT.replace(" ", "\u00a0"), "in/a.rtf": rtf(TEXT), "in/reyestr_review_12345678.html": page}
    files |= {"in/b.jsonl": lines({"id": "12345678", "date": "2021-05-12", "text": TEXT}, {"text": TEXT})}
    built = graph("build", "in", files=files)
    assert (built["added"], built["already_held"], built["edges"]) == (1, 4, 1)


@pytest.mark.parametrize(
    ("why", "first", "second", "count"),
    [
        (
            "the same number in the register, and date",
            {"id": 86740284, "date": "2020-01-02"},
            {"id": "86740284", "date": "02.01.2020", "text": "x"},
            1,
        ),
        ("the same id and text", {"id": 1}, {"id": 1, "date": "2020-01-02"}, 1),
        ("the same text, once with no id", {"id": 1, "date": "2020-01-02"}, {}, 1),
        ("a form text under two ids", {"id": 1}, {"id": 2}, 2),
        ("two tables that each count from 1", {"id": 1}, {"id": 1, "text": "Інша справа."}, 2),
        ("a form text on two days", {"date": "2020-01-02"}, {"date": "2021-01-02"}, 2),
        (
            "one case in two reporters",
            {"citations": ["347 U.S. 483"], "name": "BROWN ET AL. v. BOARD OF EDUCATION OF TOPEKA"},
            {"citations": ["Brown v. Board, 74 S. Ct. 686"], "name": "Brown v. Board of Education", "text": "x"},
            1,
        ),
        (
            "two orders on one page",
            {"citations": ["303 U.S. 999"], "name": "Alder v. Birch"},
            {"citations": ["303 U.S. 999"], "name": "Alder v. Cedar"},
            2,
        ),
    ],
)
@pytest.mark.parametrize("in_one_run", [True, False])
def test_what_makes_two_rows_one_decision(graph, why, first, second, count, in_one_run):
    files = {"a.jsonl": lines({"text": "Ст. 625 ЦК."} | first), "b.jsonl": lines({"text": "Ст. 625 ЦК."} | second)}
    if not in_one_run:
        graph("build", "a.jsonl", files=files)
    assert graph("build", "a.jsonl", "b.jsonl", files=files)["decisions"] == count


def test_a_file_that_is_named_by_a_number_has_it_as_its_id(graph):
    files = {"in/152.txt": "Ст. 625 ЦК.", "in/copy/7.txt": "Ст. 625 ЦК.", "in/copy/152.txt": "Ст. 526 ЦК."}
    graph("build", "in", files=files)
    assert edges() == [("152", "ua:435-15/526", 1), ("152", "ua:435-15/625", 1)]


def test_of_two_rows_for_one_decision_the_later_is_kept_and_the_other_is_mentioned(graph):
    rows = [{"id": 1, "date": "2020-01-02", "text": text} for text in ("Ст. 625 ЦК.", "Ст. 526 ЦК.")]
    assert "1 had the id and date" in graph.run("build", "d.jsonl", files={"d.jsonl": lines(*rows)}).err
    assert cited() == ["ua:435-15/526"]


@pytest.mark.parametrize("name", ["d.csv", "d.jsonl", "d.parquet"])
def test_a_row_in_another_shard_settles_the_order_of_slash_dates(graph, small_shards, name):
    rows = [row | {"date": "3/4/2020"} for row in decisions(20)]
    rows[-1]["date"] = "3/25/2020"
    if name == "d.parquet":
        import pyarrow as pa
        from pyarrow import parquet

        parquet.write_table(pa.Table.from_pylist(rows), name, row_group_size=3)
    else:
        Path(name).write_bytes(as_csv(rows) if name == "d.csv" else lines(*rows).encode())
    assert graph("build", name)["added"] == 20
    assert opened().whole.rows("SELECT min(day), max(day) FROM decisions") == [(date(2020, 3, 4), date(2020, 3, 25))]


def test_adding_in_steps_gives_the_graph_of_adding_at_once(graph, small_shards):
    graph("build", "d.jsonl", files={"d.jsonl": lines(*decisions(20))})
    built = graph("build", "d.jsonl", files={"d.jsonl": lines(*decisions(35))})
    assert (built["added"], built["already_held"]) == (15, 20)
    graph("build", "d.jsonl", "--graph", "at once")
    assert (edges(), opened().size) == (edges("at once"), opened("at once").size)


def test_a_file_that_has_not_changed_is_not_read_again(graph, monkeypatch):
    graph("build", "d.jsonl", files={"d.jsonl": lines(*decisions(5))})
    before = content("corpus/graph")
    monkeypatch.setattr("citeground.graph.building.workers.read_shard", None)
    assert graph("build", "d.jsonl", "d.jsonl")["already_held"] == 10
    assert content("corpus/graph") == before


def test_what_cannot_be_read_is_logged_and_the_rest_is_built(graph):
    table = lines(*decisions(2)) + '{"text": \n' + lines({"id": 7}, {"text": "x", "date": "01/02/2020"})
    cut_short = gzip.compress(lines(*decisions(3000, start=50)).encode())[:-2000]
    files = {"in/a.jsonl": table, "in/b.pdf": b"%PDF-1.4 no", "in/c.txt": TEXT, "in/d.jsonl.gz": cut_short}
    built = graph("build", "in", files=files | {"in/e.parquet": b"PAR1 no", "in/.hidden.txt": "Ст. 1 ЦК."})
    places = sorted(reject["place"].rpartition("/")[2] for reject in built["rejects"])
    assert places == ["a.jsonl, line 3", "a.jsonl, line 4", "a.jsonl, line 5", "b.pdf", "d.jsonl.gz", "e.parquet"]
    assert 2000 < built["added"] < 3003
    [log] = Path("corpus/graph/skipped").iterdir()
    assert 'has no "text"' in [json.loads(line)["cause"] for line in log.read_text(encoding="utf-8").splitlines()]


def test_a_table_with_no_rows_is_named(graph):
    built = graph("build", "in", files={"in/a.txt": TEXT, "in/b.jsonl": "", "in/c.csv": "id,text\n"})
    assert [reject["cause"] for reject in built["rejects"]] == ["has no rows"] * 2


def test_a_file_that_could_not_be_opened_is_tried_again(graph):
    Path("in").mkdir()
    Path("in/b.txt").symlink_to(Path("b.txt").absolute())
    assert graph("build", "in", files={"in/a.txt": TEXT})["rejected"] == 1
    built = graph("build", "in", files={"b.txt": "Ст. 526 ЦК."})
    assert (built["added"], built["rejected"]) == (1, 0)
    assert sorted(len(d.text) for batch in opened().batches for d in opened().decisions(batch)) == [11, len(TEXT)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.jsonl"], "gone.jsonl: no such file or folder"),
        (["pictures"], "pictures: has no decisions"),
        (["bad.jsonl"], "no decision could be read"),
        (["nosuch://x"], "nosuch://x: cannot be opened"),
        ([], "has no opinions"),
        (["d.jsonl", "--graph", "pictures"], "holds other files"),
        (["d.jsonl", "--graph", "bad.jsonl/x"], "bad.jsonl"),
        (["d.jsonl", "--workers", "2", "--scheduler", "x"], "--workers is for this machine"),
    ],
)
def test_bad_usage_gets_one_clear_error(graph, arguments, cause):
    ran = graph.run(
        "build", *arguments, files={"pictures/a.png": b"x", "bad.jsonl": "[]", "d.jsonl": lines({"text": "x"})}
    )
    assert (ran.status, cause in ran.err) == (2, True), ran.err
    assert Path("pictures/a.png").exists()


def test_the_opinions_of_the_corpus_are_taken_when_no_input_is_named(graph, run):
    opinions = [{"text": "See Plessy v. Ferguson, 163 U.S. 537."}, {"text": "But see 5 U.S. 137.", "type": "dissent"}]
    row = {"name": "Brown v. Board of Education", "citations": ["347 U.S. 483"], "opinions": opinions}
    section = {"citations": ["28 U.S.C. § 1331"], "text": "As provided in 28 U.S.C. § 1332."}
    run("corpus", "import", "jsonl", "o.jsonl", files={"o.jsonl": lines(row, section)})
    assert graph("build")["added"] == 1
    assert cited() == ["us:163 U.S. 537", "us:5 U.S. 137"]
    assert graph("build", "o.jsonl", "corpus", files={"o.jsonl": lines(row)})["decisions"] == 1


def test_inputs_and_the_graph_can_be_on_any_file_system(graph):
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.writestr("in/d.jsonl", lines(*decisions(9)))
        archive.writestr("in/a.rtf", rtf(TEXT))
    remote = f"memory://{Path.cwd().name}/graph"
    assert graph("build", "zip://in::all.zip", "--graph", remote)["added"] == 10
    assert graph("citing", "ст. 625 ЦК", "--graph", remote)["decisions"] == 10
    assert len([d for batch in opened(remote).batches for d in opened(remote).decisions(batch)]) == 10


def test_a_pattern_that_the_shell_left_is_expanded(graph):
    files = {"a.jsonl": lines(*decisions(2)), "b.jsonl": lines(*decisions(3, start=2))}
    assert graph("build", "*.jsonl", files=files)["added"] == 5


@pytest.mark.parametrize("folder", ["Мій граф", "it's [1]*", "a=b"])
def test_a_graph_can_be_in_a_folder_of_any_name(graph, folder):
    graph("build", "d.jsonl", "--graph", f"{folder}/g", files={"d.jsonl": lines(*decisions(4))})
    assert graph("citing", "ст. 625 ЦК", "--graph", f"{folder}/g")["decisions"] == 4


def test_without_texts_only_the_citations_are_kept(graph):
    graph("build", "a.txt", "--no-texts", files={"a.txt": TEXT})
    [decision] = (d for batch in opened().batches for d in opened().decisions(batch))
    assert (decision.text, decision.cites, decision.day) == ("", ("ua:435-15/625",), date(2021, 5, 12))


def test_real_saved_pages_are_the_decisions_that_the_table_has(graph, data):
    assert graph("build", data / "ua/register_pages")["added"] == 3
    built = graph("build", data / "ua/decisions.jsonl.xz")
    assert (built["decisions"], built["already_held"]) == (136, 3)


def test_a_page_and_its_form_for_printing_are_one_decision_under_any_names(graph, data):
    pages = data.glob("ua/register_pages/*132507018.html")
    files = {f"in/{number}.html": page.read_bytes() for number, page in enumerate(pages)}
    built = graph("build", "in", files=files)
    assert (built["added"], built["already_held"]) == (1, 1)
