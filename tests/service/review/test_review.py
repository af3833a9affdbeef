import hashlib
import io
import json

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

from tests.databases import everything_in
from tests.documents.making import FALSE, WORD_PERFECT, zipped
from tests.firm import BRIEF, id_of
from tests.guard.law import CITED, INVENTED, MISQUOTED, OVERRULED, QUESTION, REAL, RULE, SOUND, UNCOVERED
from tests.llm.chat_server import completion, serve_chat


def test_the_queue_has_the_riskiest_first(new_firm):
    texts = {"clean": REAL, "unchecked": UNCOVERED, "grave": REAL, "wrong": INVENTED, "suspect": OVERRULED}
    for title, text in texts.items():
        new_firm.memo(f"See {text}.", title=title, question="Will I be deported?" * (title == "grave"))
    new_firm.attorney.review(new_firm.memo(title="Виконано"))
    assert new_firm.attorney.get("/").texts("a.title") == ["wrong", "suspect", "grave", "unchecked", "clean"]
    assert new_firm.attorney.get("/?reviewed=1&words=ВИКОН").texts("a.title") == ["Виконано"]


def test_the_panel_has_the_evidence_the_passage_and_the_links(firm):
    page = firm.attorney.get(firm.memo(MISQUOTED))
    assert (page.texts(".comparison mark"), "quote-altered" in page.texts(".finding")[0]) == (
        ["written", "timely"],
        True,
    )
    links = [node.attributes["href"] for node in firm.attorney.get(firm.memo(REAL)).tree.css(".links .button")]
    assert links == [
        "https://www.courtlistener.com/c/U.S./380/460/",
        "https://1.next.westlaw.com/Link/Document/FullText?findType=Y&cite=380%20U.S.%20460",
        "https://advance.lexis.com/api/search?q=380%20U.S.%20460",
    ]


def test_a_correction_takes_in_a_faulty_quotation_and_whole_emphasis(firm):
    assert firm.attorney.get(firm.memo(MISQUOTED)).texts("textarea") == [MISQUOTED[5:-1]]
    emphasised = "*See Gull v. Pier Co.*, 512 F.3d 777 (9th Cir. 2008)"
    assert firm.attorney.get(firm.memo(f"No. {emphasised}.")).texts("textarea") == [emphasised]


@pytest.mark.parametrize("members", ["28 U.S.C. §§ 9331, 1343 and 1367", "статті 1625, 526 та 1700 ЦК України"])
def test_a_correction_of_one_member_of_a_list_shows_the_whole_list(firm, members):
    assert firm.attorney.get(firm.memo(f"Так: {members}; 42 U.S.C. § 1983.")).texts("textarea") == [members]


def test_corrections_make_one_version_that_keeps_what_they_did_not_touch(firm):
    memo, attorney = firm.memo(), firm.attorney
    attorney.decide_all(memo)
    attorney.sign_all(memo)
    assert "same as the text" in attorney.decide(memo, 2, "corrected", replacement=INVENTED).problem
    attorney.decide(memo, 2, "corrected", replacement=REAL)
    attorney.act(memo, "apply")
    firm.work()
    page = attorney.get(memo)
    assert [node.attributes["class"].split()[1:] for node in page.tree.css(".cite")] == [
        ["verified"],
        ["verified"],
        ["unchecked", "confirmed"],
        ["suspect", "confirmed"],
    ]
    assert [node.id for node in page.tree.css(".signed")] == ["end1", "end3"]


def test_two_corrections_cannot_cover_the_same_words(firm):
    memo = firm.memo("Див. статті 1625-1626 та 1700 ЦК України.")
    assert firm.attorney.decide(memo, 1, "corrected", replacement="статтю 625").status == 200
    assert "covers these words" in firm.attorney.decide(memo, 2, "corrected", replacement="").problem


def test_one_decision_can_cover_the_open_mentions_of_an_authority(firm):
    memo = firm.memo(f"One. {UNCOVERED}. Two. Id. at 778. Three. Id. at 779. Four. {INVENTED}.")
    firm.partner.decide(memo, 3, "overridden")
    page = firm.attorney.decide(memo, 1, like=1)
    assert [node.attributes["class"].split()[2] for node in page.tree.css(".cite")] == [
        "confirmed",
        "confirmed",
        "overridden",
        "open",
    ]


def test_a_page_that_was_not_read_needs_a_decision_in_every_version(firm, monkeypatch):
    from PIL import Image

    monkeypatch.setenv("PATH", "")
    canvas = Canvas(pdf := io.BytesIO())
    canvas.drawString(72, 700, f"The summons was good, since the federal rules govern service. {REAL}.")
    canvas.showPage()
    canvas.drawInlineImage(Image.effect_noise((600, 800), 90), 0, 0, 595, 842)
    canvas.save()
    memo = firm.attorney.post("/memos/new", files={"file": ("scan.pdf", pdf.getvalue())}).response.url.path
    firm.work()
    assert firm.attorney.act(memo, "sign", section=1).status == 409
    firm.attorney.post(f"{memo}/edit", version=1, text=f"The summons was good. {REAL}.")
    firm.work()
    assert firm.attorney.get(memo).texts(".cite.open") == ["Not read: page 2"]
    firm.attorney.review(memo)
    words = firm.attorney.get(f"{memo}/export?format=html").words
    assert ("Missing from this text: page 2" in words, "Not read: page 2" in words) == (True, True)


def test_the_certificate_has_all_that_it_must_in_both_formats(firm, run):
    memo = firm.memo(model="drafter-2")
    firm.partner.decide(memo, 2, "corrected", "Invented.", replacement=CITED)
    firm.partner.act(memo, "apply")
    firm.work()
    firm.partner.decide(memo, 4, "overridden", "Cited as history.")
    firm.attorney.review(memo)
    head = json.loads(run("audit", "verify", "--database", firm.location, "--format", "json").out)["head"]
    text = firm.author.client.get(f"{memo}/export?format=txt").content
    word = docx.Document(io.BytesIO(firm.author.client.get(f"{memo}/export").content))
    cells = [cell.text for table in word.tables for row in table.rows for cell in row.cells]
    assert text.decode() == BRIEF.replace(INVENTED, CITED)
    for said in (
        firm.author.get(f"{memo}/export?format=html").words,
        " ".join([p.text for p in word.paragraphs] + cells),
    ):
        wanted = [
            *("The Attorney (attorney)", " UTC", hashlib.sha256(text).hexdigest(), head, "Corpus date"),
            *(
                "Generative artificial intelligence (drafter-2) was used",
                "Corrected by The Partner.",
                "replaced: 1; deleted: 0",
            ),
            *("Confirmed by The Attorney: Read it.", "Overridden by The Partner: Cited as history."),
        ]
        assert ([words for words in wanted if words not in said], "AI DRAFT" in said) == ([], False)
    assert word.sections[0].header.paragraphs[0].text.startswith("REVIEWED by The Attorney")


@pytest.mark.parametrize(("reply", "verdict"), [(SOUND, "verified"), (f"Yes. {INVENTED}.", "wrong")])
def test_a_question_becomes_a_memo_with_its_model_and_its_confidence(firm, serve, monkeypatch, reply, verdict):
    serve_chat(serve, monkeypatch, lambda _: completion(reply, model="stand-in-2026"))
    memo = firm.author.post("/memos/new?way=ask", question=QUESTION).response.url.path
    firm.work()
    page = firm.author.get(memo)
    assert (page.texts(".text"), len(page.texts(f".cite.{verdict}"))) == ([reply], 1)
    assert ("drafted by stand-in-2026" in page.words, "Confidence 0." in page.words) == (True, True)
    assert ("would have withheld" in page.words, "this source scored" in page.words) == (
        verdict == "wrong",
        verdict == "verified",
    )


def test_with_no_model_a_question_gives_the_passages_and_a_refusal_says_so(firm):
    memos = [
        firm.author.post("/memos/new?way=ask", question=q).response.url.path for q in (QUESTION, "Patent a quark?")
    ]
    firm.work()
    exported = firm.author.get(f"{memos[0]}/export?format=html").words
    assert [words in exported for words in (QUESTION, "no written answer", RULE)] == [True] * 3
    assert "do not answer this question" in firm.author.get(memos[1]).problem


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"text": " \r\n"}, "Give the memo's text"),
        ({"forum": "Court of Owls"}, "Court of Owls"),
        ({"as_of": "1/2/2026"}, "YYYY-MM-DD"),
        ({"people": "nobody"}, "no active account"),
        ({"title": "x" * 201}, "limited to 200"),
        ({"text": "x" * 2_000_001}, "limit of 2,000,000 characters"),
        ({"text": "x" + "\r\n" * 100_001}, "limit of 100,000 lines"),
        ({"text": "x" + "\f" * 5001}, "limit of 5,000 pages"),
    ],
)
def test_a_slip_in_the_form_loses_no_text(firm, fields, words):
    page = firm.author.post("/memos/new?way=paste", **(sent := {"text": "My long text."} | fields))
    assert (page.status, words in page.problem, page.texts("textarea")) == (422, True, [sent["text"].strip()])


def test_a_purge_leaves_no_word_and_a_sound_log(new_firm, run):
    firm, secrets = new_firm, ("Zebulon", "Quillfeather", "Gull v.", "Haddock")
    kept = firm.memo(f"Another matter. {REAL}.")
    upload = {"file": ("Zebulon.md", BRIEF.encode())}
    memo = firm.author.post("/memos/new", files=upload, people="attorney", question="Haddock?").response.url.path
    firm.work()
    firm.attorney.review(memo, reason="Haddock told me.")
    firm.attorney.post(f"/incidents/new?memo={id_of(memo)}", kind="other", description="Haddock erred.")
    assert all(secret in everything_in(firm.database) for secret in secrets)
    assert [firm.author.post(f"{memo}/purge", is_sure=1).status, firm.attorney.post(f"{memo}/purge").status] == [
        403,
        422,
    ]
    firm.attorney.post(f"{memo}/purge", is_sure=1)
    assert [secret for secret in secrets if secret in everything_in(firm.database)] == []
    assert (firm.attorney.get(memo).status, firm.attorney.get(kept).status) == (404, 200)
    assert run("audit", "verify", "--database", firm.location).status == 0
    assert f"purged,{id_of(memo)}" in run("audit", "export", "--format", "csv", "--database", firm.location).out


def test_only_a_memo_that_opts_in_gives_pairs_and_a_row_for_eval(new_firm, run, tmp_path):
    from citeground.evaluation.responses import read_responses

    firm, gull = new_firm, "Bell Atl. Corp. v. Twombly, 550 U.S. 544 (2007)"
    for opts_in in "1", "":
        memo = firm.memo(question="Must a port inspect?", model="drafter-2", opts_in=opts_in)
        firm.attorney.decide(memo, 2, "corrected", replacement=REAL)
        firm.attorney.decide(memo, 3, "corrected", replacement=gull)
        firm.attorney.act(memo, "apply")
        firm.work()
        firm.attorney.decide(memo, 4, "corrected", replacement="Never applied")
    assert run("corrections", "--output", "out", "--database", firm.location).status == 0
    pairs = list(map(json.loads, (tmp_path / "out/pairs.jsonl").read_text(encoding="utf-8").splitlines()))
    assert {(pair["prompt"], pair["chosen"]) for pair in pairs} == {
        ("Must a port inspect?", f"A port must inspect. {REAL}; {gull}.")
    }
    assert [pair["rejected"][21:] for pair in pairs] == [f"{INVENTED}; {gull}.", f"{REAL}; {UNCOVERED}."]
    [row] = read_responses([tmp_path / "out/responses.jsonl"], None)
    assert (row.system, row.query, row.text.strip()) == ("drafter-2", "Must a port inspect?", BRIEF.strip())


def test_a_zip_is_one_memo_and_its_unread_file_needs_a_decision(firm):
    upload = {"file": ("a.zip", zipped({"brief.md": FALSE, "reply.wpd": WORD_PERFECT}))}
    memo = firm.author.post("/memos/new", files=upload, people="attorney").response.url.path
    firm.work()
    words = firm.attorney.get(memo).words
    assert all(said in words for said in ("9391", "Not read: part of the file", "reply.wpd was not read"))
    assert "reply.wpd was not read" in firm.attorney.get(f"{memo}/export?format=html").words


def test_a_word_file_s_comments_are_checked_but_not_exported(firm):
    document, file = docx.Document(), io.BytesIO()
    document.add_comment(document.add_paragraph(f"See {REAL}.").runs, f"Between us: {FALSE}")
    document.save(file)
    memo = firm.author.post(
        "/memos/new", files={"file": ("a.docx", file.getvalue())}, people=["attorney"]
    ).response.url.path
    firm.work()
    assert "Between us" in firm.author.get(memo).words
    exported = firm.author.get(f"{memo}/export?format=html").words
    assert (REAL in exported, "Between us" in exported) == (True, False)
    firm.attorney.review(memo)
    assert firm.author.client.get(f"{memo}/export?format=txt").text == f"See {REAL}."
