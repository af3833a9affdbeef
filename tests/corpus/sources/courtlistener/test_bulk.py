import bz2
import gzip
import json
from datetime import date

import pytest

import citeground
from benchmarks.made_up_dump import COLUMNS, Dump
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sync.importing import import_files
from citeground.model.authority import TextKind
from citeground.model.errors import CorpusError
from tests.bulk_files import DAY, QUOTINGS, citation, cluster, contents, docket, many_cases, table_bytes, write_dump

AWKWARD = 'The "Lark", a `sloop` \\ v. Peña,\r\nTrustee \\'
CASES = {
    "citations": [
        citation(7, 2019, "WL", 4321, kind=7),
        citation(3, 88, "P.3d", 12, kind=3),
        citation(7, 930, "F.3d", 100),
        citation(3, 61, "Cal. App. 4th", 5, kind=2),
    ],
    "opinion-clusters": [
        cluster(7, "Quill v. Harbor Line", case_name_full="Ada QUILL v. HARBOR LINE, INC."),
        cluster(9, "Wren v. Tidewater Co.", "2023-06-22"),
        cluster(3, AWKWARD, "1998-01-01", date_filed_is_approximate="t"),
    ],
    "dockets": [
        docket(9, "nysd", "1:22-cv-01461"),
        docket(40, "nysd", "1:22-cv-00002"),
        docket(3, "calctapp2d", ""),
        docket(7, "ca9", "No. 18-35001"),
    ],
    "courts": [
        {"id": "calctapp", "citation_string": "Cal. Ct. App.", "jurisdiction": "SA", "parent_court_id": "cal"},
        {"id": "calctapp2d", "citation_string": "", "jurisdiction": "SA", "parent_court_id": "calctapp"},
    ],
}
LEAD = " ".join(f"The carrier gave notice number {n} of the loss to the shipper." for n in range(30))
DISSENT = " ".join(f"I would hold that clause {n} cannot bind a passenger who never saw it." for n in range(20))


def opinion(number, of, kind, **texts):
    return {"id": number, "cluster_id": of, "type": kind, **texts}


OPINIONS = {
    "opinions": [
        opinion(72, 7, "040dissent", author_str="Finch", xml_harvard=f"<opinion><p>{DISSENT}</p></opinion>"),
        opinion(90, 9, "010combined", per_curiam="t", plain_text="The motion\nis denied.\n\n  So ordered."),
        opinion(70, 7, "010combined", html_lawbox=f"<p>{LEAD.replace('loss', 'Ioss')}</p><p>{DISSENT}</p>"),
        opinion(71, 7, "020lead", xml_harvard=f'<p>Held. <page-number label="101">*101</page-number>{LEAD}</p>'),
        opinion(30, 3, "010combined"),
    ]
}


class Importing:
    def __init__(self, folder):
        self.files, self.corpus, self.rejects = folder / "files", folder / "corpus", []

    def __call__(self, *paths, **options):
        folder = CorpusFolder(self.corpus, will_be_written=True)
        return import_files("courtlistener", paths, folder, reject=lambda *why: self.rejects.append(why), **options)

    def dump(self, tables, day=DAY, quoting="backslash"):
        return self(write_dump(self.files / day, tables, day, quoting))

    @property
    def store(self):
        return CorpusFolder(self.corpus).store("courtlistener-bulk")

    @property
    def causes(self):
        return [f"{place.rpartition('/')[2]}: {cause}" for place, cause in self.rejects]


@pytest.fixture
def load(tmp_path):
    return Importing(tmp_path)


def test_clusters_are_joined_to_their_citations_dockets_and_courts(load):
    assert load.dump(CASES) == {"decision": 3}
    [quill], [lark] = load.store.cases("us:930 F.3d 100"), load.store.cases("us:88 P.3d 12")
    assert quill.keys == ("us:930 F.3d 100", "us:2019 WL 4321", "us:ca9 No. 18-35001")
    assert quill.names == ("Quill v. Harbor Line", "Ada QUILL v. HARBOR LINE, INC.")
    assert (quill.court, quill.decided, quill.record) == ("ca9", date(2019, 5, 6), "courtlistener:7")
    assert quill.source.as_of == date.fromisoformat(DAY)
    assert lark.keys == ("us:61 Cal. App. 4th 5", "us:88 P.3d 12")
    assert (lark.court, lark.year, lark.decided) == ("calctapp", 1998, None)
    assert load.rejects == []


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Quill v. Harbor Line, 930 F.3d 100 (9th Cir. 2019).", "verified"),
        ("Quill v. Harbor Line, 2019 WL 4321 (9th Cir. May 6, 2019).", "verified"),
        ("Wren v. Tidewater Co., No. 22-cv-1461 (S.D.N.Y. June 22, 2023).", "verified"),
        ("Stork v. Millpond Co., 930 F.3d 900 (9th Cir. 2019).", "unchecked"),  # A dump has gaps.
    ],
)
def test_a_check_finds_what_the_dump_has_and_does_not_accuse_what_it_lacks(load, text, verdict):
    load.dump(CASES)
    [checked] = citeground.check(text, corpus=load.corpus).documents[0].citations
    assert checked.verdict == verdict


@pytest.mark.parametrize("day", ["2022-12-31", DAY])
@pytest.mark.parametrize("quoting", QUOTINGS)
def test_the_rows_tell_which_quoting_a_file_has(load, quoting, day):
    load.dump(CASES, day, quoting)
    assert load.store.cases("us:88 P.3d 12")[0].name == " ".join(AWKWARD.split())
    assert load.rejects == []


@pytest.mark.parametrize(("quoting", "day"), [("doubled", "2023-12-04"), ("backslash", DAY)])
def test_the_date_tells_the_quoting_where_the_first_rows_do_not(load, quoting, day):
    clusters = [cluster(7, "Quill v. Harbor Line", syllabus="words " * 400_000), cluster(3, AWKWARD)]
    load.dump({"citations": CASES["citations"], "opinion-clusters": clusters}, day, quoting)
    assert load.store.cases("us:88 P.3d 12")[0].name == " ".join(AWKWARD.split())


def test_renamed_plain_files_with_other_columns_are_known_by_their_headers(load, tmp_path):
    paths = [tmp_path / f"{number}.txt" for number in range(len(CASES))]
    for path, (table, rows) in zip(paths, CASES.items(), strict=True):
        path.write_bytes(table_bytes(table, rows, columns=["new_column", *reversed(COLUMNS[table].split())]))
    with pytest.raises(CorpusError, match="--as-of"):
        load(*paths)
    assert load(*paths, as_of=date(2025, 3, 31)) == {"decision": 3}
    assert load.store.cases("us:nysd No. 22-1461")[0].source.as_of == date(2025, 3, 31)


def test_a_folder_gives_its_latest_dump_and_names_the_files_passed_over(load, caplog):
    write_dump(load.files, many_cases(5), "2025-03-31")
    write_dump(load.files, CASES)
    (load.files / f"unmatched-citations-{DAY}.csv").write_text("id,volume,reporter,page,type,status\n")
    assert load(load.files) == {"decision": 3}
    assert "unmatched-citations" in caplog.text
    assert "dockets-2025-03-31" in caplog.text


def test_each_bad_row_is_located_and_the_rest_imported(load):
    clusters = [
        *CASES["opinion-clusters"],  # Lines 2 to 5: one name has a line break.
        '"11","too","few"',
        cluster(12, "Teal v. Reed", "2019-02-30"),
        cluster(13, ""),
        cluster(7, "Quill v. Harbor Line"),
        cluster(14, "Teal v. Reed") | {"id": "9" * 30},
        '"15","a"b"',
    ]
    citations = [citation(1, 5, "F.3d", 5), *CASES["citations"], citation(99, 6, "F.3d", 6)]
    assert load.dump(CASES | {"opinion-clusters": clusters, "citations": citations}) == {"decision": 3}
    assert sorted(cause.replace(f"-{DAY}.csv.bz2", "") for cause in load.causes) == [
        "citations, line 2: its cluster, 1, is not in the dump",
        "citations, line 7: its cluster, 99, is not in the dump",
        f"opinion-clusters, line 10: its id is '{'9' * 30}', not a number",
        "opinion-clusters, line 11: bad quoting (',' expected after '\"')",
        "opinion-clusters, line 6: it has 3 columns, not 36",
        "opinion-clusters, line 7: its date_filed is '2019-02-30', not a date",
        "opinion-clusters, line 8: cluster 13 has no name",
        "opinion-clusters, line 9: cluster 7 is in the file twice",
    ]


def test_an_unknown_reporter_is_one_reject_with_its_count(load):
    odd = [citation(7, 1, "Harb. Gaz.", page) for page in range(1, 1501)]
    assert load.dump(CASES | {"citations": CASES["citations"] + odd}) == {"decision": 3}
    assert load.causes == [
        f"citations-{DAY}.csv.bz2, line 6: '1 Harb. Gaz. 1' is not an address in a known reporter, "
        "nor are 1,499 more in that reporter"
    ]


def test_what_a_dump_without_dockets_loses_is_said(load, caplog):
    assert load.dump({table: CASES[table] for table in ("citations", "opinion-clusters")}) == {"decision": 2}
    assert "no court" in caplog.text
    assert "no citation and no docket number: 1" in caplog.text


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: bz2.compress(data, 1)[:-3000], "cut short"),
        (lambda data: bz2.compress(data)[:-2], "cut short"),
        (lambda data: bz2.compress(data)[:500] + bytes(50) + bz2.compress(data)[550:], "damaged"),
        (lambda data: bz2.compress(data) + b"BZh9 and no more of a stream", "damaged"),
        (lambda data: data[: data.rindex(b"Harbor")], "cut short in the row at line 12001"),
        (lambda data: data.replace(b"\n", b",\n").replace(b",\n", b"\n", 1), "most of its rows"),
        (lambda data: data[: data.index(b"\n") + 1], "no case in it"),
        (lambda data: b"", "lacks the columns"),
        (lambda data: b"<html>Access denied</html>", "lacks the columns"),
    ],
)
def test_a_file_that_cannot_be_read_whole_imports_nothing(load, damage, cause):
    load.dump(CASES)
    before = contents(load.corpus)
    folder = write_dump(load.files / "new", many_cases(3), "2025-09-30")
    whole = table_bytes("opinion-clusters", many_cases(12_000)["opinion-clusters"])
    (folder / "opinion-clusters-2025-09-30.csv.bz2").write_bytes(damage(whole))
    with pytest.raises(CorpusError, match=f"opinion-clusters-2025-09-30.*{cause}"):
        load(folder)
    assert contents(load.corpus) == before
    assert not list(load.corpus.glob(".*"))


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        (["citations"], "needs the dump's opinion-clusters file"),
        (["opinion-clusters", "dockets"], "needs the dump's citations file"),
        (["citations", "opinion-clusters", "citation-map"], "needs the dump's opinions file"),
    ],
)
def test_a_file_that_is_of_no_use_alone_names_the_one_it_needs(load, tables, cause):
    with pytest.raises(CorpusError, match=cause):
        load.dump({table: CASES.get(table, []) for table in tables})


def test_a_dump_with_no_citations_does_not_replace_one_that_has_them(load):
    load.dump(CASES)
    with pytest.raises(CorpusError, match="no citation in it"):
        load.dump(CASES | {"citations": []}, "2025-09-30")


def test_files_of_different_dumps_are_not_joined(load):
    write_dump(load.files, CASES)
    write_dump(load.files, {"citations": CASES["citations"]}, "2025-09-30")
    with pytest.raises(CorpusError, match="different dumps"):
        load(load.files)


def test_split_opinions_replace_the_combined_text_that_they_make_up(load):
    assert load.dump(CASES | OPINIONS) == {"decision": 3, "text": 3}
    lead, dissent = load.store.texts("courtlistener:7")
    assert (lead.kind, lead.body, lead.pages) == (TextKind.MAJORITY, f"Held. {LEAD}", ((6, "101"),))
    assert (dissent.kind, dissent.author, dissent.body) == (TextKind.DISSENT, "Finch", DISSENT)
    [order] = load.store.texts("courtlistener:9")
    assert (order.kind, order.author) == (TextKind.OPINION, "Per Curiam")
    assert order.body == "The motion is denied.\nSo ordered."


@pytest.mark.parametrize(
    ("combined", "bodies"), [(f"{LEAD} {DISSENT}", [f"{LEAD} {DISSENT}"]), (LEAD[:600], [LEAD[:600], DISSENT])]
)
def test_a_combined_text_stays_where_only_a_dissent_is_split_off(load, combined, bodies):
    rows = [opinion(1, 7, "010combined", plain_text=combined), opinion(2, 7, "040dissent", plain_text=DISSENT)]
    load.dump({"opinions": rows})
    assert [text.body for text in load.store.texts("courtlistener:7")] == bodies


def test_real_opinions_keep_their_pages(load, data):
    samples = sorted((data / "native/courtlistener").glob("api_v3_opinion_*.json.gz"))
    records = [json.loads(gzip.decompress(path.read_bytes())) for path in samples]
    rows = [
        {name: value for name, value in record.items() if value} | {"cluster_id": record["id"]} for record in records
    ]
    assert load.dump({"opinions": rows})["text"] == 2
    [erie] = load.store.texts("courtlistener:103012")
    assert [page for _, page in erie.pages][-4:] == ["90", "91", "92", ""]  # The footnotes are on no known page.


def test_the_citation_map_links_cases_once_each(load):
    links = [(90, 70, 3), (90, 71, 2), (90, 72, 1), (71, 72, 4), (30, 90, 1), (555, 90, 1)]
    rows = [{"id": 1, "cited_opinion_id": cited, "citing_opinion_id": citing, "depth": n} for cited, citing, n in links]
    assert load.dump(CASES | OPINIONS | {"citation-map": rows})["reference"] == 2
    assert contents(load.corpus)[-2] == [
        ("courtlistener:3", "courtlistener:9", 1),
        ("courtlistener:9", "courtlistener:7", 3),
    ]
    assert load.causes == [f"citation-map-{DAY}.csv.bz2, line 7: its opinion, 555, is not in the dump"]


def test_a_newer_dump_replaces_the_cases_and_keeps_the_opinions(load, caplog):
    load.dump(CASES | OPINIONS)
    load.dump(many_cases(8), "2025-09-30")
    assert load.store.cases("us:930 F.3d 100") == load.store.cases_named(["wren"]) == []
    [case] = load.store.cases("us:900 F.3d 7")
    assert len(load.store.texts(case.record)) == 2
    assert f"the opinions from the dump of {DAY} stay" in caplog.text


def test_opinions_can_be_added_later_and_replaced_without_harm_to_the_cases(load):
    load.dump(CASES)
    load.dump(OPINIONS, "2025-09-30")
    load.dump({"opinions": OPINIONS["opinions"][:2]}, "2025-12-31")
    [case] = load.store.cases_named(["quill"])
    assert [text.kind for text in load.store.texts(case.record)] == [TextKind.DISSENT]


def test_an_older_dump_is_refused(load):
    load.dump(CASES)
    with pytest.raises(CorpusError, match=f"a later dump, of {DAY}"):
        load.dump(many_cases(2), "2025-03-31")


def test_the_benchmarks_dump_imports_whole(load):
    dump = Dump(28_000)  # Enough for several bzip2 streams to a file.
    dump.write(load.files)
    steps = []
    assert load(load.files, advance=steps.append) == {"decision": dump.clusters}
    assert load.rejects == []
    assert 0.7 < sum(steps) / sum(file.stat().st_size for file in load.files.iterdir()) <= 1
