import pytest

from citeground.documents.tables.toml_file import table_in
from citeground.model.errors import SettingsError

SLIPS = {
    "decimal comma": ("a = 1\r\nfailures = 0,02\r\n", "line 2.*with a point"),
    "percent": ("failures = 2%", "0.02 for 2%"),
    "capital": ("text = True\r\n", "in small letters"),
    "bare word": ("extends = strict", "straight quotation marks"),
    "curly marks": ("extends = ‘strict’", "straight quotation marks"),
    "curly marks inside a sound value": ('ai = "«ШІ»"\nrepairs = 1,5', "with a point"),
    "no-break space": ("repairs\xa0= 2", "no-break space"),
    "backslash": (r'ai = "C:\Users"', "backslash twice"),
    "WordPad": (r"{\rtf1 repairs = 2}", "plain text"),
    "Word": ("PK\x03\x04" + "\0\1" * 99, "is not plain text"),
    "endless number": ("repairs = " + "1" * 5000, "too long"),
}


@pytest.mark.parametrize(("text", "advice"), SLIPS.values(), ids=SLIPS)
def test_a_slip_is_named_with_its_cure(tmp_path, text, advice):
    (path := tmp_path / "a.toml").write_bytes(text.encode())
    with pytest.raises(SettingsError, match=advice):
        table_in(str(path), "a policy file")
