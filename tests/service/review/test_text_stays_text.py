import csv
import io
import zipfile

import docx
import pytest

from tests.firm import id_of
from tests.guard.law import INVENTED

SCRIPT = "</textarea></title>\"'><script>alert(1)</script><img src=x onerror=alert(2)>{{7*7}}"
FORMULA = '=HYPERLINK("http://127.0.0.1/"&A1)'


def test_a_script_is_text_on_every_page(new_firm):
    firm = new_firm
    firm.admin.post("/people/change", name="attorney", full_name=SCRIPT, is_attorney=1, is_active=1)
    text = f"# {SCRIPT}\n\n*{SCRIPT}* “{SCRIPT}” {INVENTED}."
    memo = firm.memo(text, title=SCRIPT, model=SCRIPT, question=SCRIPT)
    firm.attorney.post(f"/incidents/new?memo={id_of(memo)}", kind="other", description=SCRIPT, citation=SCRIPT)
    pages = [firm.attorney.decide(memo, 1, "corrected", SCRIPT, replacement=SCRIPT), firm.attorney.get("/")]
    firm.attorney.decide(memo, 1, reason=SCRIPT)
    firm.attorney.review(memo)
    paths = [memo + end for end in ("", "/panel", "/edit", "/details", "/export?format=html")]
    paths += ["/?reviewed=1", "/incidents", "/incidents?resolved=1", "/monitoring?by=model", "/memos/new"]
    pages += [*map(firm.attorney.get, paths), firm.admin.get("/people"), firm.author.post("/people", name=SCRIPT)]
    pages.append(firm.author.post("/memos/new?way=paste", text=SCRIPT, title=SCRIPT, forum=SCRIPT))
    for page in pages:
        assert page.tree.css("script:not([src^='/static/']), [onerror]") == [], page.response.url
        assert "default-src 'none'" in page.response.headers["content-security-policy"]
    assert ["{{7*7}}" in page.response.text for page in pages].count(False) == 1


def test_a_formula_is_text_in_word_in_a_spreadsheet_and_in_a_header(firm, run):
    memo = firm.memo(
        f"{FORMULA} {{ INCLUDETEXT c:\\a }} <w:fldSimple/>", title=f'a"\r\nX-Evil: 1/../{FORMULA}', model=FORMULA
    )
    firm.attorney.review(memo)
    response = firm.author.client.get(f"{memo}/export")
    assert docx.Document(io.BytesIO(response.content)).paragraphs[0].text.startswith(FORMULA)
    assert b"<w:fld" not in zipfile.ZipFile(io.BytesIO(response.content)).read("word/document.xml")
    assert ("x-evil" in response.headers, "%2F" in response.headers["content-disposition"]) == (False, False)
    rows = csv.DictReader(io.StringIO(run("audit", "export", "--format", "csv", "--database", firm.location).out))
    assert {row["model"] for row in rows if row["memo"] == id_of(memo)} == {f"'{FORMULA}"}


@pytest.mark.parametrize("odd", ["\0", "\x0b\x1b", "\f", "\ufffe", "\U0001f600\u202e", "\u2028"])
def test_an_odd_character_in_any_field_breaks_nothing(firm, run, odd):
    memo = firm.memo(f"A{odd} port. {INVENTED}.{odd}", title=f"T{odd}", model=f"M{odd}", question=f"Q{odd}")
    firm.attorney.review(memo, reason=f"R{odd}")
    assert [firm.author.client.get(f"{memo}/export?format={each}").status_code for each in ("docx", "html")] == [
        200
    ] * 2
    assert run("audit", "verify", "--database", firm.location).status == 0
