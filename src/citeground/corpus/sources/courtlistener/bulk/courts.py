"""Give each of CourtListener's courts the id that a citation to it is read as."""

from citeground.corpus.sources.courtlistener.bulk.dump import BulkFile
from citeground.corpus.sources.courtlistener.bulk.reading import rows
from citeground.corpus.sync.importing import ImportRun
from citeground.jurisdictions.us.courts import court_by_id, court_written_as

_DEEPEST = 5


def cited_courts(file: BulkFile, run: ImportRun) -> dict[str, str]:
    """Most keep their own. A district of an appellate court, such as "calctapp2d", is cited as the whole court."""
    courts = {row[1]: row[2:] for row in rows(file, run, "", "id citation_string jurisdiction parent_court_id")}

    def cited(own: str) -> str:
        court = own
        for _ in range(_DEEPEST):
            abbreviation, level, parent = courts[court]
            if (known := court_by_id(court)) and known.abbreviation:
                return court
            if not known and abbreviation and (meant := court_written_as(abbreviation)):
                return meant
            if parent not in courts or courts[parent][1] != level:
                break
            court = parent
        return own

    return {court: cited(court) for court in courts}
