"""A graph's files and its exports are private, and a lost one is never taken for an empty graph."""

import os
from pathlib import Path

import pytest

from tests.disk import open_to_others
from tests.graph.samples import decisions, lines, opened

TABLE = "id,date,text\n1,2020-01-02,Ст. 625 ЦК.\n"
COUNTS = "law_number,law_article,citation_type,total_citations,unique_decisions\n435-15,625,,9,{}\n435-15,526,,8,4\n"


def test_a_graph_and_its_exports_are_for_their_owner_alone(graph):
    before = os.umask(0)
    try:
        graph("build", "d.jsonl", "--graph", "new/g", files={"d.jsonl": lines(*decisions(2)) + "{\n"})
        for name in ("new/out/e.csv", "new/out/e.parquet"):
            assert graph.run("export", "-o", name, "--graph", "new/g").status == 0
    finally:
        os.umask(before)
    assert open_to_others("new") == []


@pytest.mark.parametrize("output", ["d.csv", "link.csv", "counts.csv", "documents.csv", "inside/edges.parquet"])
def test_an_export_overwrites_no_input_and_nothing_of_the_graph(graph, output):
    files = {"d.csv": TABLE, "counts.csv": COUNTS.format(5), "documents.csv": "doc_id\tdoc_url\n"}
    graph("build", "d.csv", files=files)
    Path("link.csv").symlink_to("d.csv")
    Path("inside").symlink_to("corpus/graph")
    ran = graph.run("export", "-o", output)
    assert (ran.status, "one of the inputs" in ran.err or "inside the graph" in ran.err) == (2, True)
    assert {name: Path(name).read_text(encoding="utf-8") for name in files} == files


def test_an_export_replaces_an_earlier_one_whole_or_not_at_all(graph, monkeypatch):
    def fill_the_disk(_, file):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    graph("build", "d.csv", files={"d.csv": TABLE, "out/e.csv": "earlier"})
    with monkeypatch.context() as full:
        full.setattr("shutil.copyfileobj", fill_the_disk)
        assert "No space" in graph.run("export", "-o", "out/e.csv").err
    assert [path.read_text() for path in Path("out").iterdir()] == ["earlier"]
    assert graph.run("export", "-o", "out/e.csv").status == 0
    assert "ua:435-15/625" in Path("out/e.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("pattern", "command"),
    [
        ("graph.json", ["search", "625"]),
        ("shards/*", ["search", "625"]),
        ("summary/*/authorities.parquet", ["graph", "most-cited"]),
        ("batches/*", ["graph", "build", "d.csv"]),
    ],
)
@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_bytes(b"")], ids=["removed", "emptied"])
def test_a_lost_file_is_named(graph, run, pattern, command, spoil):
    graph("build", "d.csv", files={"d.csv": TABLE})
    [path] = Path("corpus/graph").glob(pattern)
    spoil(path)
    ran = run(*command)
    assert (ran.status, path.name in ran.err) == (2, True)


def test_a_rejected_row_of_counts_leaves_the_count_that_was_held(graph):
    graph("import", "c.csv", files={"c.csv": COUNTS.format(5)})
    assert graph.run("import", "c.csv", files={"c.csv": COUNTS.format("many")}).status == 1
    assert [node.decisions for node in opened().nodes([["ua:435-15/625"], ["ua:435-15/526"]])] == [5, 4]
