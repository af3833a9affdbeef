import io
import zipfile
from datetime import date
from unittest.mock import Mock

import pytest

import citeground
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sources.edrsr.fetch import download
from citeground.corpus.sources.edrsr.importer import import_dumps
from citeground.model.errors import CitegroundError

ROWS = (
    ("9931", "100/1/20-ц", "2021-03-04"),
    ("9951", "100/1/20-ц", "2021-09-08"),
    ("0814", "100/2/20", "2021-02-01"),
)


def archive(rows=ROWS, made=(2022, 1, 5), more=""):
    lines = ["doc_id\tcourt_code\tcause_num\tadjudication_date\treceipt_date"]
    lines += (f'{n}\t{court}\t{case}\t"{day} 00:00:00+02"\t"{day}"' for n, (court, case, day) in enumerate(rows, 1))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as dump:
        dump.writestr(zipfile.ZipInfo("documents.csv", (*made, 0, 0, 0)), "\n".join([*lines, more]))
        dump.writestr(zipfile.ZipInfo("courts.csv"), "court_code\tname\tinstance_code\n0814\tСуд\t3")
    return packed.getvalue()


@pytest.fixture
def folder(tmp_path):
    return CorpusFolder(tmp_path / "corpus", will_be_written=True)


def imports(folder, content, progress=None, year=2021, **options):
    path = folder.path.with_name(f"edrsr_data_{year}.zip")
    path.write_bytes(content)
    return import_dumps([path], folder, progress or Mock(), **options)["decision"]


def checked(folder, text):
    [citation] = citeground.check(text, corpus=folder.path).citations
    return citation


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Постанова КЦС від 04.03.2021 у справі № 100/1/20-ц", "verified"),
        ("Постанова ВС від 08.09.2021 у справі № 100/1/20", "verified"),
        ("Верховний Суд у справі № 100/1/20-ц", "verified"),
        ("Постанова ВП ВС від 04.03.2021 у справі № 100/1/20-ц", "unchecked"),
        ("Постанова ВС від 04.03.2021 у справі № 100/9/20", "suspect"),
        ("Постанова ВС від 04.03.2022 у справі № 100/1/20-ц", "unchecked"),
        ("Постанова ВС від 20.12.2021 у справі № 100/1/20-ц", "unchecked"),
        ("Постанова ВС від 04.03.2021 (провадження № 61-10св21)", "unchecked"),
        ("Рішення місцевого суду від 01.02.2021 у справі № 100/2/20", "unchecked"),
    ],
)
def test_the_register_speaks_only_for_the_courts_and_days_that_it_holds(folder, text, verdict):
    imports(folder, archive())
    assert checked(folder, text).verdict == verdict


def test_a_wrong_day_names_the_right_ones_and_a_right_one_links_to_its_ruling(folder):
    imports(folder, archive())
    [finding] = checked(folder, "Постанова ВС від 05.03.2021 у справі № 100/1/20-ц").findings
    assert (finding.severity, finding.evidence["days"]) == ("suspect", ["2021-03-04", "2021-09-08"])
    assert "2021-03-04, 2021-09-08" in finding.message
    assert checked(folder, "Постанова ВС від 08.09.2021 у справі № 100/1/20-ц").link.endswith("/Review/2")


def test_a_dump_made_in_midyear_says_nothing_of_later_days(folder):
    imports(folder, archive(ROWS[:1], made=(2021, 6, 1)))
    assert checked(folder, "Постанова ВС від 08.09.2021 у справі № 100/1/20-ц").verdict == "unchecked"


def test_all_courts_tell_a_local_ruling_from_the_supreme_courts(folder):
    assert (imports(folder, archive()), imports(folder, archive(), all_courts=True)) == (2, 3)
    assert checked(folder, "Рішення місцевого суду від 01.02.2021 у справі № 100/2/20").verdict == "verified"
    [finding] = checked(folder, "Постанова ВС від 01.02.2021 у справі № 100/2/20").findings
    assert finding.rule == "court-mismatch"


def test_a_dump_that_is_held_is_not_read_again_but_a_changed_one_is(folder):
    assert [imports(folder, each) for each in (archive(), archive(), archive(ROWS[:1]))] == [2, 0, 1]


def test_a_broken_row_is_reported_and_a_broken_file_loses_nothing(folder):
    progress = Mock()
    assert imports(folder, archive(more="7\t9931"), progress) == 2
    assert progress.reject.call_args.args[0].endswith("line 5")
    for content in (archive()[:200], b"name,court\nRoe,scotus", archive(more="7" * 2_000_000)):
        with pytest.raises(CitegroundError):
            imports(folder, content)
    assert len(folder.store("edrsr").cases("ua:case 100/1/20-ц")) == 2


def unpacked(folder, name, change=lambda text: text.encode()):
    path, progress = folder.path.with_name(name), Mock()
    path.write_bytes(change(zipfile.ZipFile(io.BytesIO(archive())).read("documents.csv").decode()))
    import_dumps([path], folder, progress)
    return [call.args[1] for call in progress.reject.call_args_list]


@pytest.mark.parametrize(("name", "verdict"), [("documents.csv", "suspect"), ("civil cases.csv", "unchecked")])
def test_rows_that_were_picked_from_a_dump_only_confirm(folder, name, verdict):
    unpacked(folder, name)
    assert checked(folder, "Постанова КЦС від 04.03.2021 у справі № 100/1/20-ц").verdict == "verified"
    assert checked(folder, "Постанова ВС від 05.05.2021 у справі № 100/9/20").verdict == verdict


def test_what_a_spreadsheet_has_changed_is_named(folder):
    [cause] = unpacked(folder, "documents.csv", lambda text: text.replace("2021-09-08", "08.09.2021").encode())
    assert "08.09.2021" in cause
    with pytest.raises(CitegroundError, match="line 2: is not in UTF-8"):
        unpacked(folder, "documents.csv", lambda text: text.encode("cp1251"))


def test_a_fetch_goes_on_from_where_it_stopped_and_then_asks_no_more(folder, serve):
    content, is_down = archive(), [True]

    def respond(request):
        if not request.path.endswith("2021.zip"):
            return None
        asked = request.headers.get("range", "bytes=0-")
        start = int(asked.removeprefix("bytes=").partition("-")[0])
        body = content[:1] if asked == "bytes=0-0" else content[start : 100 if is_down else None]
        return 206, body, {"Content-Range": f"bytes {start}-{start + len(body) - 1}/{len(content)}"}

    server, since = serve("EDRSR_DUMPS", respond), date(2021, 1, 1)
    download(folder, since).run(Mock())
    is_down.clear()
    rest = download(folder, since)
    assert rest.size == len(content) - 100
    rest.run(Mock())
    assert checked(folder, "Постанова ВС від 04.03.2021 у справі № 100/1/20-ц").verdict == "verified"
    server.requests.clear()
    assert download(folder, since).size == 0
    assert not any("2021.zip" in request.path for request in server.requests)
