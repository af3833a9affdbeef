"""A text arrives whole and as it was written, or is refused with the cause."""

import json
from urllib.parse import quote

import pytest

pytest.importorskip("argon2", reason="needs the server extra")

from citeground.service.web.bodies import FORM, JSON
from tests.databases import new_location
from tests.firm import opened_firm
from tests.service.web.running import new_key

US, UA = "See 42 U.S.C. § 1983.", "Див. ст. 625 ЦК України."
CITED = {US: ["42 U.S.C. § 1983"], UA: ["ст. 625 ЦК України"]}
PARTS = "multipart/form-data; boundary=cut"


@pytest.fixture(scope="module")
def firm(tmp_path_factory):
    with new_location("sqlite", tmp_path_factory.mktemp("fields")) as location, opened_firm(location) as firm:
        firm.api = firm.visitor().client
        firm.api.headers["Authorization"] = f"Bearer {new_key(location, owner='author')}"
        yield firm


def part(data, name='"text"', kind="text/plain", ending=b"\r\n--cut--\r\n"):
    return (
        f"--cut\r\nContent-Disposition: form-data; name={name}\r\nContent-Type: {kind}\r\n\r\n".encode() + data + ending
    )


def as_json(text, charset):
    return json.dumps({"text": text}, ensure_ascii=False).encode(charset)


@pytest.mark.parametrize(
    ("text", "kind", "body"),
    [
        (US, FORM, f"text={US}".encode()),
        (UA, FORM, f"text={UA}&as_of=".encode()),
        (US, FORM, f"text={quote(f'A & B. {US}')}".encode()),
        (US, f"{FORM}; charset=ISO-8859-1", f"text={quote(US, encoding='latin-1')}".encode()),
        (UA, f"{FORM}; charset=koi8-u", f"text={UA}".encode("koi8-u")),
        (UA, f'{JSON}; Charset="windows-1251"', as_json(UA, "cp1251")),
        (UA, "text/plain; charset=koi8-u", UA.encode("koi8-u")),
        (US, "text/html; charset=macintosh", f"<p>{US}".encode("mac-roman")),
        (UA, PARTS, part(UA.encode("koi8-u"), kind="text/plain; charset=koi8-u")),
        (UA, PARTS, part(UA.encode("koi8-u"), '"file"; filename="a.txt"', "text/plain; charset=koi8-u")),
        (US, "message/rfc822", b"Content-Transfer-Encoding: quoted-printable\n\nSee 42 U.S.C. =C2=A7 1983."),
        (US, "application/rtf; charset=utf-8", rb"{\rtf1\ansi See 42 U.S.C. " + b"\xa7 1983.}"),
    ],
    ids=lambda value: value if isinstance(value, str) and "/" in value else "",
)
def test_a_text_is_read_in_the_charset_that_is_declared_or_else_in_utf_8(firm, text, kind, body):
    sent = {"content": body, "headers": {"Content-Type": kind}}
    [document] = firm.api.post("/v1/extract", **sent).raise_for_status().json()["documents"]
    assert [citation["text"] for citation in document["citations"]] == CITED[text]
    memo = firm.api.post("/v1/memos", **sent).raise_for_status().json()
    firm.work()
    assert firm.author.get(memo["page"]).texts(".cite") == CITED[text]


@pytest.mark.parametrize(
    ("route", "kind", "body", "status", "words"),
    [
        ("/v1/check", FORM, b"text=Smith & Sons v. Jones, 347 U.S. 483", 400, "--data-urlencode"),
        ("/v1/check", FORM, b"text=See AT&T", 400, "%26"),
        ("/v1/check", FORM, b"text=See&page 347 U.S. 483=", 422, "no such field"),
        ("/v1/memos", FORM, b"text=Smith & Sons", 400, "%26"),
        ("/api/rest/v4/citation-lookup/", FORM, b"text=See Smith & Sons, 347 U.S. 483", 400, "%26"),
        ("/api/rest/v4/citation-lookup/", FORM, b"text=See x.example/?a=1&b=2, 347 U.S. 483", 422, "no such field"),
        ("/v1/check?question=Smith%20&%20Sons", "text/plain", b"See.", 400, "the query"),
        ("/v1/check?question=%A7", "text/plain", b"See.", 400, "not valid UTF-8"),
        ("/v1/check?as_of=2020-01-01", JSON, b'{"text": "", "as_of": "1990-01-01"}', 422, "given twice"),
        ("/v1/guard?as_of=2020-01-01", JSON, b'{"text": ""}', 422, "nothing from the query"),
        ("/v1/guard", JSON, b'{"text": "347 U.S. 483", "text": ""}', 422, "given twice"),
        ("/v1/check", FORM, b"text=\xa7 1983", 400, "not valid UTF-8"),
        ("/v1/check", FORM, b"text=%A7+1983", 400, "not valid UTF-8"),
        ("/v1/check", "text/plain; charset=utf-8", b"\xa7 1983", 400, "not valid utf-8"),
        ("/v1/check", "text/plain; charset=owl", b"See.", 400, "unknown charset 'owl'"),
        ("/v1/guard", f"{JSON}; charset=us-ascii", as_json(US, "utf-8"), 400, "not valid us-ascii"),
        ("/v1/events", "text/plain; charset=utf-8", b"\xa7", 400, "not valid utf-8"),
        ("/v1/check", PARTS, part(b"\xa7 1983"), 400, "text is not valid UTF-8"),
        ("/v1/check", PARTS, part(b"See.", ending=b"\r\n") + part(b"1990", '"as_of"', ending=b""), 400, "ends before"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_whole_is_refused_with_the_cause(firm, route, kind, body, status, words):
    response = firm.api.post(route, content=body, headers={"Content-Type": kind})
    assert (response.status_code, words in response.json()["detail"]) == (status, True), response.text
