import hashlib
import io
import random

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from citeground.documents import read_bytes
from citeground.service.review.export.paper import MARK
from citeground.service.review.uploads import edits_between
from tests.databases import rows_of, tamper
from tests.documents.making import pdf
from tests.firm import id_of
from tests.guard.law import INVENTED, REAL, UNCOVERED
from tests.service.web.running import new_key
from tests.service.word_brief import assert_differs_only_by, parts_of, word_brief

WORD = word_brief()
TWOMBLY = "Bell Atl. Corp. v. Twombly, 550 U.S. 544 (2007)"


def sha(data):
    return hashlib.sha256(data).hexdigest()


def upload(firm, data=WORD, name="motion.docx", by="author"):
    page = getattr(firm, by).post("/memos/new", files={"file": (name, data)}, people=["author", "attorney"])
    firm.work()
    return page.response.url.path


def correct(firm, memo, item, replacement):
    assert firm.attorney.decide(memo, item, "corrected", replacement=replacement).status == 200
    firm.attorney.act(memo, "apply")
    firm.work()


def revise(firm, memo, data, name="revised.docx"):
    page = firm.author.post(f"{memo}/revise", files={"file": (name, data)}, **firm.author.get(f"{memo}/revise").seen)
    firm.work()
    return page


def fetched(firm, path):
    return firm.attorney.client.get(path).raise_for_status().content


def facts(firm, memo):
    page = firm.attorney.get(f"{memo}/certificate?format=html")
    return dict(zip(page.texts(".facts th"), page.texts(".facts td"), strict=True))


def test_corrections_over_several_versions_all_reach_the_certified_file(firm):
    memo = upload(firm)
    correct(firm, memo, 3, "Acme, Inc. v. Pier, 513 F.3d 1 (9th Cir. 2008)")
    correct(firm, memo, 3, TWOMBLY)
    firm.attorney.post(f"{memo}/check")
    firm.work()
    firm.attorney.review(memo)
    exported = fetched(firm, f"{memo}/export")
    assert_differs_only_by(exported, WORD, TWOMBLY)
    said = facts(firm, memo)
    assert (said["Exported file's hash (SHA-256)"], said["Uploaded file's hash"]) == (sha(exported), sha(WORD))
    assert (fetched(firm, f"{memo}/export?format=file"), fetched(firm, f"{memo}/original")) == (exported, WORD)
    assert "pier must be lit" not in firm.attorney.get(f"{memo}/certificate?format=html").words


def test_a_deleted_citation_leaves_the_file(firm):
    correct(firm, memo := upload(firm), 1, "")
    firm.attorney.review(memo)
    expected = read_bytes(WORD, "a.docx").text.replace(f" {UNCOVERED}.", "")
    assert read_bytes(fetched(firm, f"{memo}/export"), "a.docx").text == expected


def test_a_draft_has_the_mark_on_every_page_and_loses_it_when_it_comes_back(firm):
    correct(firm, memo := upload(firm), 3, TWOMBLY)
    firm.attorney.decide(memo, 1, reason="Read it in the library.")
    draft = docx.Document(io.BytesIO(fetched(firm, f"{memo}/export")))
    section = draft.sections[0]
    heads = (draft, section.header, section.first_page_header, section.even_page_header)
    assert [each.paragraphs[0].text for each in heads] == [MARK] * 4
    assert firm.attorney.get(f"{memo}/certificate").status == 409
    draft.add_paragraph("Respectfully submitted.")
    draft.save(file := io.BytesIO())
    revise(firm, memo, file.getvalue())
    assert firm.attorney.get(memo).texts(".cite.confirmed") != []
    firm.attorney.review(memo)
    text = read_bytes(fetched(firm, f"{memo}/export"), "a.docx").text
    assert [each in text for each in (MARK, TWOMBLY, "Respectfully", "Zebulon's motion")] == [False, True, True, True]
    assert fetched(firm, f"{memo}/original") == file.getvalue()


def test_an_edit_goes_into_the_file_unless_it_adds_a_paragraph(firm):
    memo, text = upload(firm), read_bytes(WORD, "a.docx").text
    firm.author.post(f"{memo}/edit", text=f"A new opening.\n\n{text}")
    firm.work()
    assert "could not be put into motion.docx" in firm.author.get(memo).texts("#left-behind")[0]
    assert firm.author.get(f"{memo}/export?format=file").status == 409
    assert "A new opening." in read_bytes(fetched(firm, f"{memo}/export"), "a.docx").text
    firm.author.post(f"{memo}/edit", text=text.replace(INVENTED, TWOMBLY).replace("\n", "\r\n"))
    assert firm.author.get(f"{memo}/export").status == 409
    firm.work()
    firm.attorney.review(memo)
    assert_differs_only_by(fetched(firm, f"{memo}/export"), WORD, TWOMBLY)


def test_a_pdf_is_exported_as_it_came_until_it_is_corrected_and_then_must_be_revised(firm):
    first, second = pdf(f"See {INVENTED}."), pdf(f"See {REAL}.")
    memo = upload(firm, first, "motion.pdf")
    assert firm.author.get(f"{memo}/export?format=file").status == 409
    correct(firm, memo, 1, REAL)
    page = firm.author.get(f"{memo}/revise")
    assert (page.texts("#to-make td"), len(page.texts("#left-behind"))) == ([INVENTED, REAL], 1)
    firm.attorney.review(memo)
    assert facts(firm, memo)["Covers"].startswith("The text alone")
    assert "upload it as the next version" in firm.author.get(f"{memo}/export?format=file").problem
    assert REAL in read_bytes(fetched(firm, f"{memo}/export"), "a.docx").text
    revise(firm, memo, second, "upload")
    firm.attorney.review(memo)
    response = firm.author.client.get(f"{memo}/export?format=file")
    assert (response.content, response.headers["content-disposition"][-6:]) == (second, "v3.pdf")
    assert facts(firm, memo)["Exported file's hash (SHA-256)"] == sha(second)
    assert fetched(firm, f"{memo}/original?version=2") == first


def test_a_revised_file_keeps_only_the_decisions_that_still_apply(firm):
    firm.attorney.review(memo := upload(firm))
    revise(firm, memo, word_brief(INVENTED.replace("483", "484")))
    page = firm.attorney.get(memo)
    assert [len(page.texts(each)) for each in (".cite.confirmed", ".cite.open", ".sign-off.signed")] == [1, 1, 0]
    assert fetched(firm, f"{memo}/export?version=1") == WORD


def test_a_bad_revision_loses_nothing(firm):
    correct(firm, memo := upload(firm), 3, TWOMBLY)
    firm.attorney.decide(memo, 1)
    assert [revise(firm, memo, data).status for data in (b"", b"Not a Word file.")] == [422, 422]
    revise(firm, memo, WORD[:2000])
    assert "corrupt" in firm.author.get(memo).problem
    revise(firm, memo, good := word_brief(TWOMBLY))
    assert "that very file" in revise(firm, memo, good).problem
    assert firm.attorney.get(memo).texts(".cite.open") == []
    firm.attorney.review(memo)
    assert facts(firm, memo)["Corrected in review"] == "citations replaced: 1; deleted: 0"


def test_a_revision_waits_for_corrections_and_for_a_fresh_page(firm):
    memo, files = upload(firm), {"file": ("b.docx", word_brief(REAL))}
    firm.attorney.decide(memo, 1)
    assert "has changed" in firm.author.post(f"{memo}/revise", files=files, version=1, revision=0).problem
    firm.attorney.decide(memo, 3, "corrected", replacement=REAL)
    assert "lose the corrections" in firm.author.post(f"{memo}/revise", files=files, version=1, revision=2).problem


def test_the_original_is_for_attorneys_and_its_uploader_and_is_never_shown_as_a_page(firm):
    page = b"<html><script>alert(1)</script><p>A port must inspect.</p></html>"
    own, other = (upload(firm, page, "a.html", by) for by in ("author", "attorney"))
    assert [firm.author.get(f"{memo}/original").status for memo in (own, other)] == [200, 403]
    response = firm.attorney.client.get(f"{own}/original")
    assert (response.content, response.headers["content-type"]) == (page, "application/octet-stream")
    assert "Original downloaded" in firm.author.get(f"{own}/details").words


def test_a_reviewed_file_s_comments_are_pointed_out(firm):
    firm.attorney.review(memo := upload(firm, word_brief(comment="Between us.")))
    assert "its export has them too" in firm.author.get(memo).texts("#has-comments")[0]


def test_a_reviewed_file_s_tracked_changes_are_pointed_out(firm):
    document = docx.Document(io.BytesIO(word_brief()))
    document.paragraphs[-1]._p.append(parse_xml(f'<w:ins {nsdecls("w")} w:id="9"><w:r><w:t> Now.</w:t></w:r></w:ins>'))
    document.save(file := io.BytesIO())
    firm.attorney.review(memo := upload(firm, file.getvalue()))
    assert "reviewed as if accepted" in firm.author.get(memo).texts("#has-changes")[0]


def test_a_purge_leaves_no_copy_of_the_file(firm):
    correct(firm, memo := upload(firm), 3, TWOMBLY)
    assert sum(row["memo"] == id_of(memo) for row in rows_of(firm.database)["uploads"]) == 2
    firm.attorney.post(f"{memo}/purge", is_sure=1)
    assert not any(row["memo"] == id_of(memo) for row in rows_of(firm.database)["uploads"])


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE uploads SET data = (SELECT data FROM uploads WHERE name = 'revised.docx')",
        "DELETE FROM uploads",
        "UPDATE versions SET file = NULL",
    ],
)
def test_a_file_that_was_changed_in_the_database_is_found_and_not_exported(new_firm, run, change):
    revise(new_firm, memo := upload(new_firm), word_brief(REAL))
    assert run("audit", "verify", "--database", new_firm.location).status == 0
    tamper(new_firm.database, change)
    assert "its file is not the one" in new_firm.author.get(f"{memo}/export?version=1").problem
    assert run("audit", "verify", "--database", new_firm.location).status == 1


def test_a_program_can_revise_a_file_and_fetch_it_with_its_certificate(firm):
    api, revised = firm.visitor().client, word_brief(REAL)
    api.headers["Authorization"] = f"Bearer {new_key(firm.location, owner='author')}"
    path, files = f"/v1{(memo := upload(firm))}", {"file": ("b.docx", revised)}
    assert api.post(f"{path}/versions", json={"text": REAL}).status_code == 422
    assert api.post(f"{path}/versions", files=files).json()["version"] == 2
    firm.work()
    assert api.get(path).json()["file"] == {"name": "b.docx", "upload_hash": sha(revised), "hash": sha(revised)}
    assert MARK.encode() in parts_of(api.get(f"{path}/export").content)["word/document.xml"]
    firm.attorney.review(memo)
    assert [api.get(f"{path}/{each}").content for each in ("export", "original")] == [revised] * 2
    assert sha(revised) in api.get(f"{path}/certificate?format=html").text
    assert api.post(f"{path}/versions", files={"file": ("a.docx", WORD)}).status_code == 409


def test_the_edits_between_two_texts_turn_one_into_the_other():
    pick = random.Random(1)
    words = ["See ", "Id.", " ", ", ", "347", " U.S. ", "v. ", "(", ")", "¹", "Позов", "\t", "\xa0"]
    for _ in range(300):
        old, new = ("\n\n".join(f"{n}{''.join(pick.choices(words, k=6))}." for n in range(3)) for _ in range(2))
        for edit in reversed(edits_between(old, new)):
            old = old[: edit.start] + edit.text + old[edit.end :]
        assert old == new
    assert edits_between("One.\n\nTwo.", "Two.\n\nOne.") is None
