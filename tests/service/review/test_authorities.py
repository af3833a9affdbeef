import io
import zipfile

import pytest

from citeground.service.review import authorities
from tests.databases import rows_of, tamper
from tests.firm import id_of
from tests.guard.law import INVENTED
from tests.service.web.pages.test_memos_by_key import program
from tests.service.web.running import new_key

CITED = "Quillon v. Harbor Freight Lines, 2021 WL 4455667"
WORDS = "a carrier must inspect every hawser before the vessel leaves its berth"
MEMO = (
    f"# Duty\n\nThe rule is that “{WORDS}.” {CITED} (S.D.N.Y. Mar. 3, 2021).\n\n"
    f"## Remedy\n\nDamages follow. {INVENTED}.\n"
)
OPINION = (
    "2021 WL 4455667\nOnly the Westlaw citation is currently available.\n"
    "United States District Court, S.D. New York.\n\nQUILLON, Plaintiff,\nv.\nHARBOR FREIGHT LINES, Defendant.\n\n"
    f"No. 20-cv-1234\nSigned 03/03/2021\n\nOPINION AND ORDER\n\n*1 The kumquats were lost. We hold that {WORDS}. "
    "The motion is denied.\n\nAll Citations\nNot Reported in Fed. Supp., 2021 WL 4455667\n"
)


def uploads(*files):
    return [("authorities", each) for each in files or [("quillon.txt", OPINION)]]


def zipped(**files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(f"{name}.txt", text)
    return "cases.zip", data.getvalue()


def add(firm, person, memo, *files, **fields):
    page = person.post(
        f"{memo}/authorities", files=uploads(*files), **firm.attorney.get(f"{memo}/details").seen | fields
    )
    firm.work()
    return page


def is_verified(firm, memo):
    return "verified" in firm.author.get(memo).tree.css_first("#c1").attributes["class"].split()


def test_a_download_settles_a_citation_of_its_own_memo_alone_and_decisions_are_kept(firm):
    memo = firm.memo(MEMO)
    assert firm.author.get(f"{memo}/authorities").texts("#pull-list") == ["2021 WL 4455667"]
    firm.attorney.decide(memo, 2, "overridden", "The client insists.")
    assert add(firm, firm.author, memo).status == 403
    assert add(firm, firm.attorney, memo).status == 200
    assert (is_verified(firm, memo), is_verified(firm, firm.memo(MEMO))) == (True, False)
    assert "The client insists." in firm.author.get(f"{memo}?item=2").words
    assert "quillon.txt. No publisher's list" in firm.author.get(f"{memo}?item=1").texts("#rests-on")[0]
    assert not firm.author.get(f"{memo}/authorities").texts("#pull-list")
    firm.attorney.sign_all(memo)
    refused = firm.attorney.act(memo, "certify", attests=1)
    assert (refused.status, "quillon.txt" in refused.problem) == (422, True)
    assert refused.texts("#vouching li")[0].startswith("quillon.txt: the only source for Quillon v. Harbor")
    firm.attorney.review(memo)
    exported = firm.author.get(f"{memo}/export?format=html")
    assert "Known only from an uploaded file: quillon.txt" in exported.words
    assert any("genuine by the reviewer" in row and "quillon.txt" in row for row in exported.texts("tr"))
    assert add(firm, firm.attorney, memo).status == 409
    assert add(firm, firm.attorney, memo, is_sure=1).status == 200


def test_each_file_is_listed_with_what_came_of_it_and_one_can_be_removed(firm):
    files = uploads(zipped(quillon=OPINION, lunch="Soup at noon."), ("<b>.pdf", b"%PDF-1.7\0"), ("<b>.pdf", MEMO))
    memo = firm.author.post("/memos/new?way=paste", text=MEMO, files=files).response.url.path
    firm.work()
    page = firm.author.get(f"{memo}/authorities")
    rows = page.texts("#files tbody tr")
    assert (["Not used" in row for row in rows], f"Used for {CITED}" in rows[3]) == ([True, True, True, False], True)
    assert sorted(page.texts("#files .said"))[:2] == ["<b> (2).pdf", "<b>.pdf"]
    id, other = page.tree.css("[name=remove]")[3].attributes["value"], firm.memo(MEMO)
    assert firm.author.post(f"{other}/authorities", remove=id).status == 404
    assert is_verified(firm, memo)
    firm.author.post(f"{memo}/authorities", remove=id, **page.seen)
    firm.work()
    assert (is_verified(firm, memo), len(firm.author.get(f"{memo}/authorities").texts("#files .said"))) == (False, 3)


def test_the_log_has_no_word_of_a_file_and_a_purge_leaves_none(new_firm, run):
    add(new_firm, new_firm.author, memo := new_firm.memo(MEMO))
    rows = rows_of(new_firm.database)
    assert ("kumquats" in str(rows["authorities"]), rows["authorities"][0]["data"]) == (True, None)
    assert "authorities-added" in [entry["action"] for entry in rows["audit_log"]]
    new_firm.author.post(f"{memo}/purge", is_sure=1)
    left = str(rows_of(new_firm.database)).lower()
    assert ("kumquats" in left, "quillon" in left) == (False, False)
    assert run("audit", "verify", "--database", new_firm.location).status == 0


@pytest.mark.parametrize(("limit", "value"), [("MOST_FILES", 1), ("MOST_BYTES", 100)])
def test_a_zip_past_a_limit_is_not_kept_and_the_memo_is_checked(firm, monkeypatch, limit, value):
    monkeypatch.setattr(authorities, limit, value)
    add(firm, firm.author, memo := firm.memo(MEMO), zipped(quillon=OPINION, lunch="Soup at noon."))
    assert "it was not kept" in firm.author.get(f"{memo}/authorities").texts("#files tbody tr")[0]
    assert not is_verified(firm, memo)


def test_a_version_that_was_checked_without_a_pull_list_opens(firm):
    memo = firm.memo(MEMO)
    old = '{"as_of": "2024-01-01", "forum": null, "headline": "Old", "caveats": [], "corpus_date": "2024-01-01"}'
    tamper(firm.database, f"UPDATE versions SET summary = '{old}' WHERE memo = '{id_of(memo)}'")
    assert (firm.author.get(memo).status, "next checked" in firm.author.get(f"{memo}/authorities").words) == (200, True)


def test_a_key_adds_and_removes_files_but_withdraws_no_sign_off(firm):
    api = program(firm, "attorney")
    path = api.post("/v1/memos", data={"text": MEMO, "people": "author"}, files=uploads()).headers["location"]
    assert api.post(f"{path}/authorities", files=uploads()).status_code == 409
    firm.work()
    memo = api.get(path).json()
    assert (memo["citations"][0]["files"], memo["pull_list"]) == (["quillon.txt"], "")
    assert api.delete(f"{path}/authorities/{memo['authorities'][0]['id']}").status_code == 202
    firm.work()
    assert api.get(path).json()["pull_list"] == "2021 WL 4455667\n"
    assert api.post(f"{path}/authorities", json={"authorities": ["cases/"]}).status_code == 422
    assert api.post(f"{path}/authorities", files=uploads()).status_code == 202
    firm.work()
    firm.attorney.review(memo["page"])
    assert api.post(f"{path}/authorities", files=uploads()).status_code == 409


@pytest.mark.slow
def test_files_sent_with_a_check_count_for_that_check_alone(firm):
    api = firm.visitor().client
    api.headers["Authorization"] = f"Bearer {new_key(firm.location)}"
    sendings = [("file", ("memo.md", MEMO)), *uploads()], [("file", ("memo.md", MEMO))]
    reports = [api.post("/v1/check", files=files).json()["documents"][0] for files in sendings]
    assert [report["citations"][0]["verdict"] for report in reports] == ["verified", "unchecked"]
    assert api.post("/v1/extract", files=sendings[0]).status_code == 422
    assert api.post("/v1/check", json={"text": MEMO, "authorities": ["cases/"]}).status_code == 422
