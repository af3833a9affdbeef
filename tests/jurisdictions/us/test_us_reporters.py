from citeground.jurisdictions.us.reporters import edition_written_as, editions
from citeground.jurisdictions.us.tables import own_table


def test_our_table_names_only_reporters_that_exist():
    table = own_table("reporters")
    named = {*table["spellings"].values(), *(name for names in table["court"].values() for name in names)}
    assert named - editions().keys() == set()


def test_puerto_ricos_reports_are_read_without_stops():
    assert edition_written_as("PR").name == "P.R.R."
