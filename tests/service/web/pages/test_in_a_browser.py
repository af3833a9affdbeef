import hashlib
import io

import docx
import pytest

import citeground
from citeground.service.review.export.paper import MARK
from tests.browser import chromium_page, saving
from tests.firm import BRIEF, PASSWORD, hire
from tests.guard.law import REAL
from tests.service.web.running import first_link_file, serving
from tests.service.word_brief import assert_differs_only_by, word_brief

pytestmark = pytest.mark.only_on("sqlite")


def decide(page, key, reason):
    page.keyboard.press(key)
    page.wait_for_selector("#decision :is([name=reason], [name=replacement]):focus")
    page.fill("[name=reason]", reason)
    saving(page, lambda: page.keyboard.press("Enter"))


def finish(page):
    while page.locator(".cite.open").count():
        decide(page, "c", "Read it.")
    while page.locator("button.sign").count():
        page.keyboard.press("s")
        page.wait_for_selector("button.sign:focus")
        saving(page, lambda: page.keyboard.press("Enter"))
    page.check("[name=attests]")
    saving(page, lambda: page.click("text=Mark as reviewed"))


def downloaded(page, button):
    with page.expect_download() as download:
        page.click(f".memo-bar >> text={button}")
    return download.value.path().read_bytes()


def test_a_real_pdf_goes_from_upload_through_review_to_export(location, tmp_path, data, run):
    pdf = data / "eval/sanctioned/wadsworth_v_walmart_wyd_ecf141.pdf"
    with serving(tmp_path, database=location) as server, chromium_page(server.base_url) as page:
        page.goto(first_link_file(server).read_text().strip())
        for name, value in {
            "full_name": "First Attorney",
            "name": "first",
            "password": PASSWORD,
            "again": PASSWORD,
        }.items():
            page.fill(f"[name={name}]", value)
        page.check("[name=is_attorney]")
        page.click("text=Save and sign in")
        page.click("text=I understand these limits")
        page.click("text=New memo")
        page.set_input_files("[name=file]", pdf)
        page.click("text=Check the citations")
        page.wait_for_selector("#document")
        memo, flags = page.url, page.locator(".cite.open").count()
        assert page.locator(".cite").count() == len(citeground.extract(citeground.read_document(pdf))) > flags > 8

        printed = page.context.new_page()
        printed.goto(f"{memo}/export?format=html")
        draft = citeground.documents.read_bytes(printed.pdf(), "draft.pdf")
        assert draft.text.count(MARK) == len(draft.page_starts) > 3

        page.bring_to_front()
        ids = [each.get_attribute("id")[1:] for each in page.locator(".cite.open").all()]
        for key, place in zip("jjk", (1, 2, 1), strict=True):
            page.keyboard.press(key)
            page.wait_for_selector(f".item[data-item='{ids[place]}']")
        page.keyboard.press("e")
        page.fill("[name=replacement]", REAL)
        decide(page, "Enter", "It does not exist.")
        page.click("text=Apply 1 correction")
        page.wait_for_selector("text=Version 2 >> visible=true")
        page.wait_for_selector("#document")
        assert page.locator(".cite.verified", has_text="380 U.S. 460").count() == 1
        decide(page, "o", "Kept as it is.")
        decide(page, "x", "It is the record.")
        page.click("text=Decide several together")
        page.click("#tick-unchecked")
        assert page.locator(".unchecked :checked").count() == page.locator("[name=items]:checked").count() > 0
        page.check("[value=confirmed]")
        page.fill("[name=reason]", "Read them all.")
        page.click("text=/Save for [1-9]/")
        page.wait_for_selector("#document")
        assert not page.locator(".cite.open.unchecked").count()
        finish(page)

        with page.expect_download() as download:
            page.click("text=Export text as DOCX")
        word = docx.Document(download.value.path())
        facts = {row.cells[0].text: row.cells[1].text for row in word.tables[0].rows}
        text = page.request.get(f"{memo}/export?format=txt").body()
        assert download.value.suggested_filename == "REVIEWED wadsworth_v_walmart_wyd_ecf141 v2.docx"
        assert (facts["Reviewer"], facts["Text hash (SHA-256)"]) == (
            "First Attorney (first)",
            hashlib.sha256(text).hexdigest(),
        )
        assert (len(word.tables[1].rows) - 1, page.errors) == (page.locator(".cite").count(), [])
    assert run("audit", "verify", "--database", location, "--head", facts["Audit log's head hash"][:64]).status == 0


def test_a_word_file_with_footnotes_comes_back_with_only_its_correction(database, location, tmp_path):
    cookie, upload = {"name": "citeground", "value": hire(database)["attorney"]}, word_brief()
    replacement = "Bell Atl. Corp. v. Twombly, 550 U.S. 544 (2007)"
    with serving(tmp_path, database=location) as server, chromium_page(server.base_url) as page:
        page.context.add_cookies([cookie | {"url": str(server.base_url)}])
        page.goto("/memos/new")
        assert "The file is kept" in page.inner_text(".drop")
        page.set_input_files("[name=file]", {"name": "motion.docx", "mimeType": "application/zip", "buffer": upload})
        page.click("text=Check the citations")
        page.click("#c3")
        page.wait_for_selector(".item[data-item='3']")
        page.keyboard.press("e")
        page.fill("[name=replacement]", replacement)
        decide(page, "Enter", "It does not exist.")
        page.click("text=Apply 1 correction")
        page.wait_for_selector(".cite:has-text('550 U.S. 544')")
        page.wait_for_selector("text=Version 2 >> visible=true")
        finish(page)
        exported, again, certificate = (
            downloaded(page, each) for each in ("Export DOCX", "Export DOCX", "Certificate")
        )
        assert page.errors == []
    assert_differs_only_by(exported, upload, replacement)
    facts = {row.cells[0].text: row.cells[1].text for row in docx.Document(io.BytesIO(certificate)).tables[0].rows}
    assert (again, facts["Exported file's hash (SHA-256)"]) == (exported, hashlib.sha256(exported).hexdigest())


def test_the_pages_work_without_their_scripts_and_with_them_keep_what_is_typed(database, location, tmp_path):
    cookie = {"name": "citeground", "value": hire(database)["attorney"]}
    with serving(tmp_path, database=location) as server:
        with chromium_page(server.base_url, java_script_enabled=False) as page:
            page.context.add_cookies([cookie | {"url": str(server.base_url)}])
            page.goto("/memos/new?way=paste")
            page.fill("[name=text]", f"{BRIEF}<script>document.title = 'run'</script>")
            page.click("text=Check the citations")
            page.click("#c3")
            page.check("[value=confirmed]")
            page.fill("[name=reason]", "Read it.")
            page.click("text=Save and go on")
            page.wait_for_selector("#c3.confirmed")
            memo = page.url.partition("?")[0]
        with chromium_page(server.base_url) as page:
            page.context.add_cookies([cookie | {"url": str(server.base_url)}])
            page.goto(memo)
            page.keyboard.press("o")
            page.fill("[name=reason]", "Half a thought")
            for number in 4, 2:
                page.click(f"#c{number}")
                page.wait_for_selector(f".item[data-item='{number}']")
            assert (page.input_value("[name=reason]"), page.is_checked("[value=overridden]")) == (
                "Half a thought",
                True,
            )
            assert ("run" in page.title().split(), page.errors) == (False, [])

            page.set_viewport_size({"width": 1366, "height": 650})
            page.click("#c3")
            page.wait_for_selector(".decided")
            decided, form, panel = (page.locator(each).bounding_box() for each in (".decided", "#decision", "#panel"))
            assert panel["y"] <= decided["y"] <= form["y"] - decided["height"]
            page.set_viewport_size({"width": 375, "height": 667})
            page.goto(memo)
            assert page.evaluate("document.querySelector('#document').offsetTop") < 667 / 3

            page.goto(f"{memo}/authorities")
            files = {"one.txt": b"Soup at noon.", "two.txt": b"Tea at four."}
            chosen = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
            page.set_input_files("[name=authorities]", chosen)
            assert page.inner_text(".drop strong") == "2 files"
            page.click("text=Add and check again")
            page.wait_for_selector("#c3.confirmed")
            page.click(".memo-bar >> text=Authorities")
            page.wait_for_selector("#files")
            assert (page.locator("#files .said").all_inner_texts(), page.errors) == (list(files), [])


def test_the_demo_has_memos_alerts_and_charts_and_says_what_it_is(tmp_path):
    with serving(tmp_path, "--demo") as server, chromium_page(server.base_url) as page:
        page.goto("/")
        page.fill("[name=name]", "attorney")
        page.fill("[name=password]", page.inner_text("#demo-password"))
        page.keyboard.press("Enter")
        page.click("text=I understand these limits")
        assert page.locator("a.title").count() == 3
        page.goto("/monitoring?by=model")
        assert "traffic is generated" in page.inner_text(".demo")
        assert all("(generated)" in name for name in page.locator("td:has(.swatch)").all_inner_texts())
        assert (
            page.locator(".alert", has_text="demo-model-2").count(),
            page.locator("figure:has(circle)").count(),
        ) == (
            1,
            8,
        )
