"""A setting that cannot work is named, and gives no traceback."""

import pytest

from tests.publishers import Cap, cap_case

FETCH = "corpus", "fetch", "us", "--reporter", "F.3d", "--dry-run"


@pytest.fixture
def cap(serve):
    return serve("CAP", Cap().add("925 F.3d", "f3d", [cap_case("J.D. v. Azar", "925 F.3d", 1291, 1349)]))


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("SSL_CERT_FILE", "missing.pem"),
        ("SSL_CERT_FILE", "words.pem"),
        ("HTTPS_PROXY", "ftp://clerk:secret@{own}"),
        ("CITEGROUND_TIMEOUT", "0"),
    ],
)
def test_a_bad_setting_is_named(cap, run, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value.format(own=cap.url.removeprefix("http://")))
    result = run(*FETCH, files={"words.pem": "no certificate"})
    assert (result.status, variable in result.err, "secret" in result.err) == (2, True, False)


def test_a_huge_time_out_means_a_long_one(cap, run, monkeypatch):
    monkeypatch.setenv("CITEGROUND_TIMEOUT", "9" * 30)
    assert "1 volume" in run(*FETCH).out
