"""The register's dump, and the download of its texts."""

import io
import zipfile
from pathlib import Path

import pytest

from tests.disk import files_with
from tests.graph.samples import edges, rtf

HEADER = "doc_id court_code judgment_code cause_num adjudication_date judge doc_url status".replace(" ", "\t")
COURTS = 'court_code\tname\n0814\t"Ленінський районний суд"\n'
SITE = "http://od.reyestr.court.gov.ua"
TEXTS = {
    "/files/43/aa.rtf": rtf("Керуючись ст. 10 ЦПК України.").encode(),
    "/files/bb.html": "<html><body><p>Суд керується статтею 10 ЦПК України та ухвалює.</p></body></html>".encode(
        "cp1251"
    ),
}
EDGES = [("195", "ua:1618-15/10@until-2017-12-15", 1), ("86740284", "ua:1618-15/10", 1)]


def listing(*rows):
    cells = [f'{n}\t814\t2\t1/19\t"{day} 00:00:00+02"\t"Суддя "А."\t{url}\t{status}' for n, day, url, status in rows]
    return "\n".join([HEADER, *cells, ""])


DOCUMENTS = listing(
    (86740284, "2017-12-15", f"{SITE}/files/43/aa.rtf", 1),
    (86740285, "2019-01-01", "", 0),
    (195, "2006-06-01", f"{SITE}/files/bb.html", 1),
)


def dump(documents=DOCUMENTS):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("courts.csv", COURTS)
        archive.writestr("documents.csv", documents)
    return {"dump/edrsr_data_2019.zip": file.getvalue()}


@pytest.fixture
def register(serve):
    return serve("EDRSR", lambda request: TEXTS.get(request.path))


def test_a_dump_and_its_downloaded_texts_give_dated_edges_with_courts(graph, register):
    assert graph("download", "dump", files=dump())["fetched"] == 2
    assert graph("build", "dump")["already_held"] == 0
    assert edges() == EDGES
    [citing] = graph("citing", "ст. 10 ЦПК")["citing"]
    assert (citing["date"], citing["court"]) == ("2017-12-15", "Ленінський районний суд")


@pytest.mark.parametrize(
    ("names", "options"),
    [
        (["dump/86740284.rtf", "dump/195.html"], []),
        (["dump/texts/aa.rtf", "dump/texts/bb.html"], []),
        (["dump/files/43/aa.rtf", "dump/files/bb.html"], []),
        (["other/86740284.rtf", "other/195.html"], ["--texts", "other"]),
    ],
)
def test_an_unpacked_dump_finds_texts_that_were_got_some_other_way(graph, names, options):
    for name, text in zip(names, TEXTS.values(), strict=True):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text)
    built = graph("build", "dump", *options, files={"dump/documents.csv": DOCUMENTS, "dump/courts.csv": COURTS})
    assert (edges(), built["already_held"], built["rejected"]) == (EDGES, 0, 0)


def test_texts_that_arrive_later_are_added_and_none_is_fetched_twice(graph, register):
    graph("download", "dump", "--limit", 1, files=dump())
    ran = graph.run("build", "dump")
    assert "1 of its texts are not in" in ran.err
    assert "left out 1 that the register has withdrawn" in ran.err
    again = graph("download", "dump")
    assert (again["fetched"], again["held"]) == (1, 1)
    assert graph("build", "dump")["added"] == 1
    assert (edges(), register.paths) == (EDGES, list(TEXTS))


@pytest.mark.parametrize("left", [0, 1])
def test_a_decision_that_is_withdrawn_later_is_erased_and_an_older_dump_does_not_bring_it_back(graph, run, left):
    texts = {"dump/texts/7.rtf": rtf("Zebulonsk, ст. 10 ЦПК України."), "dump/texts/8.rtf": rtf("Ст. 625 ЦК України.")}
    other = {"other.jsonl": '{"id": "7", "date": "2011-01-01", "text": "Ст. 15 ЦК України."}'}

    def build(*statuses):
        rows = [(n, "2019-01-01", f"{SITE}/files/{n}.rtf", status) for n, status in zip((7, 8), statuses, strict=False)]
        return graph("build", "dump", files=dump(listing(*rows)))

    if left:
        graph("build", *other, files=other)
    Path("dump/texts").mkdir(parents=True)
    for name, text in texts.items():
        Path(name).write_text(text, encoding="utf-8")
    build(1, 1)
    assert run("search", "Zebulonsk").status == 0
    built = build(0, left)
    assert (built["withdrawn"], built["decisions"], files_with("Zebulonsk", "corpus")) == (2 - left, 2 * left, [])
    assert (build(1)["decisions"], files_with("Zebulonsk", "corpus")) == (2 * left, [])


def test_a_download_takes_only_the_dates_asked_for(graph, register):
    graph("download", "dump", "--until", "2006-06-01", files=dump())
    assert register.paths == ["/files/bb.html"]


def test_a_download_keeps_to_its_rate_and_waits_when_told_to(graph, serve, waits):
    answers = iter([(429, b"", {"Retry-After": 900})])
    server = serve("EDRSR", lambda request: next(answers, None) or TEXTS[request.path])
    assert graph("download", "dump", "--rate", 0.5, files=dump())["fetched"] == 2
    assert waits == [900, 2]
    assert server.requests[0].headers["user-agent"].startswith("citeground/")


def test_no_row_can_send_a_request_elsewhere_or_write_outside_the_folder(graph, register):
    urls = [f"{register.url}/files/43/aa.rtf", f"{SITE}/files/../secret.rtf", f"{SITE}.invalid/files/aa.rtf"]
    rows = [(n, "2019-01-01", url, 1) for n, url in enumerate(urls)] + [
        ("../1", "2019-01-01", f"{SITE}/files/bb.html", 1)
    ]
    ran = graph.run("download", "dump", files=dump(listing(*rows)))
    assert (ran.status, register.paths, "4 not to be had" in ran.out) == (1, [], True)


def test_an_error_page_is_not_kept_as_a_decision_and_a_run_of_them_stops_the_download(graph, serve):
    server = serve("EDRSR", lambda _: "<html>Спробуйте пізніше</html>".encode())
    rows = [(n, "2019-01-01", f"{SITE}/files/43/a{n}.rtf", 1) for n in range(20)]
    ran = graph.run("download", "dump", files=dump(listing(*rows)))
    assert (ran.status, len(server.paths), Path("dump/texts").exists()) == (2, 5, False)
    assert "the next run goes on from there" in ran.err


def test_a_dump_that_was_cut_short_is_refused(graph):
    files = {name: data[:-30] for name, data in dump().items()}
    assert "is not a whole dump" in graph.run("download", "dump", files=files).err
    ran = graph.run("build", "dump")
    assert (ran.status, "edrsr_data_2019.zip" in ran.err) == (2, True)


def test_the_real_dump_is_read(graph, data, serve):
    server = serve("EDRSR", lambda request: rtf(f"{request.path}: ст. 625 ЦК України.").encode())
    assert graph("download", data / "ua/register_dump", "--texts", "texts")["fetched"] == len(set(server.paths)) == 9
    built = graph("build", data / "ua/register_dump", "--texts", "texts")
    assert (built["added"], built["rejected"]) == (9, 0)
    citing = {decision["id"]: decision for decision in graph("citing", "ua:435-15/625")["citing"]}
    assert citing["86740053"]["date"] == "2019-09-09"
    assert all("суд" in decision["court"] for decision in citing.values())
