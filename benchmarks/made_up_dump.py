"""Make CourtListener bulk files of any size: real columns, reporters and courts, with invented cases."""

import bz2
import itertools
import json
import math
import random
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from citeground.jurisdictions.abbreviations import published_table

DAY = "2025-12-31"
COLUMNS = {
    "citations": "id volume reporter page type cluster_id date_created date_modified",
    "opinion-clusters": """id date_created date_modified judges date_filed date_filed_is_approximate slug
        case_name_short case_name case_name_full scdb_id scdb_decision_direction scdb_votes_majority
        scdb_votes_minority source procedural_history attorneys nature_of_suit posture syllabus headnotes summary
        disposition history other_dates cross_reference correction citation_count precedential_status date_blocked
        blocked filepath_json_harvard filepath_pdf_harvard docket_id arguments headmatter""",
    "dockets": """id date_created date_modified source appeal_from_str assigned_to_str referred_to_str panel_str
        date_last_index date_cert_granted date_cert_denied date_argued date_reargued date_reargument_denied date_filed
        date_terminated date_last_filing case_name_short case_name case_name_full slug docket_number
        docket_number_core pacer_case_id cause nature_of_suit jury_demand jurisdiction_type appellate_fee_status
        appellate_case_type_information mdl_status filepath_local filepath_ia filepath_ia_json
        ia_upload_failure_count ia_needs_upload ia_date_first_change view_count date_blocked blocked appeal_from_id
        assigned_to_id court_id idb_data_id originating_court_information_id referred_to_id federal_dn_case_type
        federal_dn_office_code federal_dn_judge_initials_assigned federal_dn_judge_initials_referred
        federal_defendant_number parent_docket_id docket_number_raw docket_number_source""",
    "courts": """id pacer_court_id pacer_has_rss_feed pacer_rss_entry_types date_last_pacer_contact fjc_court_id
        date_modified in_use has_opinion_scraper has_oral_argument_scraper position citation_string short_name
        full_name url start_date end_date jurisdiction notes parent_court_id""",
    "opinions": """id date_created date_modified author_str per_curiam joined_by_str type sha1 page_count download_url
        local_path plain_text html html_lawbox html_columbia html_anon_2020 xml_harvard xml_scan html_with_citations
        extracted_by_ocr author_id cluster_id""",
    "citation-map": "id depth cited_opinion_id citing_opinion_id",
}
# Reporter, volumes, first year, last year: those that a brief cites most, which hold half of the cases.
_GREAT_REPORTERS = (
    ("F.2d", 999, 1924, 1993), ("F.3d", 999, 1993, 2021), ("F. Supp.", 999, 1932, 1998),
    ("F. Supp. 2d", 999, 1998, 2014), ("F. Supp. 3d", 700, 2014, 2024), ("F. App'x", 860, 2001, 2021),
    ("U.S.", 600, 1790, 2023), ("A.2d", 999, 1938, 2010), ("N.E.2d", 999, 1936, 2013), ("N.W.2d", 999, 1941, 2023),
    ("P.2d", 999, 1931, 2000), ("S.E.2d", 900, 1939, 2024), ("S.W.2d", 999, 1928, 1999), ("So. 2d", 999, 1941, 2008),
)  # fmt: skip
_GOVERNMENTS = "State", "United States", "People", "Commonwealth", "Commissioner"
_COMMON_NAMES = """Smith Johnson Williams Brown Jones Miller Davis Wilson Anderson Taylor Thomas Moore Martin Jackson
    Thompson White Harris Clark Lewis Robinson Walker Young Allen King Wright Scott Hill Green Adams Baker Nelson Carter
    Mitchell Roberts Turner Phillips Campbell Parker Evans Edwards Collins Stewart Garcia Rodriguez Martinez"""
_SYLLABLES = "al an ar bel ber car dal den el fen ford gar ham ker lan ley man mor ner ol pen ris sel son ter ton vin"
_TRADES = "", "", "", "", " Insurance Co.", " Corp.", ", Inc.", " National Bank", " Railroad Co.", " County"
_STAMP = "2019-10-21 07:14:09.123456+00"
_ROWS_TO_A_STREAM = 20_000


class MadeUpCase(NamedTuple):
    name: str
    year: int
    court: str
    citations: list[tuple[int, str, int]]


class Dump:
    """Of every ten clusters, one has no citation, five have one, three have two and one has three."""

    _CITATIONS = 0, 1, 1, 1, 1, 1, 2, 2, 2, 3

    def __init__(self, citations: int) -> None:
        self.clusters = round(citations / sum(self._CITATIONS)) * len(self._CITATIONS)
        invented = ["".join(parts).title() for parts in itertools.product(_SYLLABLES.split(), repeat=4)]
        random.Random(1).shuffle(invented)
        self._surnames = _COMMON_NAMES.split() + invented
        self._courts = [court for court in published_table("courts_db", "courts") if court["citation_string"]]
        self._state_reporters = [
            name
            for namesakes in published_table("reporters_db", "reporters").values()
            for reporter in namesakes
            for name in reporter["editions"]
            if reporter["cite_type"] == "state"
        ]

    def case(self, number: int) -> MadeUpCase:
        """The same each time it is asked for, so that nothing is kept in memory."""
        bits = pow(number + 12345, 5, (1 << 127) - 1) * 0x9E3779B97F4A7C15F39CC0605CEDC835 >> 64
        bits, first = divmod(bits, 1 << 20)
        bits, second = divmod(bits, 1 << 20)
        bits, place = divmod(bits, 1 << 24)
        plaintiff = _GOVERNMENTS[first % 5] if first % 3 == 0 else self._surname(first)
        name = f"{plaintiff} v. {self._surname(second)}{_TRADES[second % 10]}"
        reporter, volumes, start, end = _GREAT_REPORTERS[bits % len(_GREAT_REPORTERS)]
        volume, page = place % volumes + 1, place // volumes % 1500 + 1
        year = start + (end - start) * volume // volumes
        great = volume, reporter, page
        state = place % 250 + 1, self._state_reporters[bits // 14 % len(self._state_reporters)], page
        citations = [great, state] if first & 8 else [state, great]
        citations.append((year, "WL", number + 1))
        court = "scotus" if reporter == "U.S." else self._courts[bits // 97 % len(self._courts)]["id"]
        return MadeUpCase(name, year, court, citations[: self._CITATIONS[number % 10]])

    def _surname(self, bits: int) -> str:
        """By Zipf's law, with about one party in sixty a Smith."""
        return self._surnames[int(5 * (len(self._surnames) / 5) ** (bits / (1 << 20))) - 5]

    def write(self, folder: Path) -> None:
        """A folder that already has these files is left as it is."""
        done = folder / ".made"
        if done.exists() and json.loads(done.read_text()) == self.clusters:
            return
        folder.mkdir(parents=True, exist_ok=True)
        tables = {"citations": self._citations, "opinion-clusters": self._cluster_rows, "dockets": self._dockets}
        for table, rows in (tables | {"courts": self._court_rows}).items():
            _write(folder / f"{table}-{DAY}.csv.bz2", COLUMNS[table].split(), rows())
        done.write_text(json.dumps(self.clusters))

    def _shuffled(self, count: int, seed: int) -> Iterator[int]:
        stride = next(n for n in itertools.count(int(count * 0.618 / seed) + 1) if math.gcd(n, count) == 1)
        return (index * stride % count for index in range(count))

    def _citations(self) -> Iterator[str]:
        row = _template("citations", id=0, volume=1, reporter=2, page=3, type=4, cluster_id=5)
        ids = itertools.count(1)
        for nth in range(max(self._CITATIONS)):  # A case's parallel citations were added at different times.
            for number in self._shuffled(self.clusters, 2 + nth):
                if nth < self._CITATIONS[number % 10]:
                    yield row(next(ids), *self.case(number).citations[nth], (1, 2, 7)[nth], number + 1)

    def _cluster_rows(self) -> Iterator[str]:
        row = _template("opinion-clusters", id=0, date_filed=1, case_name=2, case_name_full=3, docket_id=4, attorneys=5)
        for number in self._shuffled(self.clusters, 5):
            name, year, _, _ = self.case(number)
            full_name = f"{name.upper()}, Appellee, et al." if number % 3 == 0 else ""
            attorneys = '<p id=\\"b1\\">\nFor the appellant.</p>' if number % 4 == 0 else ""
            filed = f"{year}-{number % 12 + 1:02}-{number % 28 + 1:02}"
            yield row(number + 1, filed, name, full_name, self._docket_id(number), attorneys)

    def _docket_id(self, number: int) -> int:
        return number * 7919 % 99_999_989 + 1

    def _dockets(self) -> Iterator[str]:
        """One in five has no opinion."""
        row = _template("dockets", id=0, case_name=1, docket_number=2, court_id=3)
        for number in self._shuffled(self.clusters * 5 // 4, 7):
            name, year, court, _ = self.case(number)
            yield row(self._docket_id(number), name, f"1:{year % 100:02}-cv-{number % 99_991:05}", court)

    def _court_rows(self) -> Iterator[str]:
        row = _template("courts", id=0, citation_string=1, jurisdiction=2)
        return (row(court["id"], court["citation_string"], "F") for court in self._courts)


def _template(table: str, **places: int) -> Callable[..., str]:
    """Formats a row. Of the columns not named, the time stamps are filled, and the rest are NULL or empty."""

    def value(column: str) -> str:
        if column in places:
            return f'"{{{places[column]}}}"'
        if column in ("date_created", "date_modified"):
            return f'"{_STAMP}"'
        return "" if column.startswith("date_") or column.endswith("_id") else '""'

    return (",".join(map(value, COLUMNS[table].split())) + "\n").format


def _write(path: Path, columns: list[str], rows: Iterable[str]) -> None:
    """Compressing is most of the work, so another thread does it, as one bzip2 stream to each batch."""
    lines = itertools.chain([",".join(columns) + "\n"], rows)
    with path.open("wb") as file, ThreadPoolExecutor(1) as thread:
        packed = thread.submit(bytes)
        while batch := "".join(itertools.islice(lines, _ROWS_TO_A_STREAM)):
            file.write(packed.result())
            packed = thread.submit(bz2.compress, batch.encode(), 1)
        file.write(packed.result())
