"""How the time and memory of `corpus import edrsr` follow the size of a generated dump."""

import argparse
import tempfile
import zipfile
from datetime import date, timedelta
from pathlib import Path

import citeground
from benchmarks.graph_runs import command

_COLUMNS = """doc_id court_code judgment_code justice_kind category_code cause_num adjudication_date receipt_date judge
    doc_url status date_publ"""
_DAYS = [str(date(2022, 1, 1) + timedelta(days=day)) for day in range(365)]
_ONE_SUPREME_IN = 40
_BATCH = 10_000


def _number(row: int) -> str:
    scattered = row * 2_654_435_761 % 50_000_017
    return f"{100 + scattered % 800}/{scattered // 800 + 1}/21"


def _row(row: int) -> str:
    court, day = "1308" if row % _ONE_SUPREME_IN else "9931", f'"{_DAYS[row % 365]} 00:00:00+02"'
    url = f"http://od.reyestr.court.gov.ua/files/43/{row:032x}.rtf"
    return f'{row + 1}\t{court}\t2\t1\t40178\t{_number(row)}\t{day}\t{day}\t"Прізвище І. Б."\t{url}\t1\t{day}\n'


def write_dump(path: Path, rows: int) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("courts.csv", "court_code\tname\tinstance_code\n1308\tСуд\t3\n")
        with archive.open("documents.csv", "w", force_zip64=True) as file:
            file.write("\t".join(_COLUMNS.split()).encode() + b"\n")
            for first in range(0, rows, _BATCH):
                file.write("".join(map(_row, range(first, min(rows, first + _BATCH)))).encode())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.register_import", description=__doc__)
    parser.add_argument("rows", type=int, nargs="*", default=[1_000_000, 10_000_000])
    parser.add_argument("--all-courts", action="store_true", help="index every row, and not one in forty")
    arguments, first = parser.parse_args(), None
    for rows in arguments.rows:
        with tempfile.TemporaryDirectory() as folder:
            dump, corpus = Path(folder, "edrsr_data_2022.zip"), Path(folder, "corpus")
            write_dump(dump, rows)
            run = command(corpus, "corpus", "import", "edrsr", dump, *["--all-courts"] * arguments.all_courts)
            cited = f"Постанова ВС від 01.01.2022 у справі № {_number(0)}"
            assert [each.verdict for each in citeground.check(cited, corpus=corpus).citations] == ["verified"]
            first = first or run.seconds / rows
            size = (corpus / "edrsr.sqlite").stat().st_size // 10**6
            print(
                f"{rows:,} rows: {run.seconds:.1f} s, {run.seconds / rows / first:.2f} of the first's time a row; "
                f"{run.megabytes} MB of memory, {size} MB on disk"
            )


if __name__ == "__main__":
    main()
