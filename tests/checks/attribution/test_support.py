"""The support check, with a stand-in LLM for its judge. The cases are invented."""

import json
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

import citeground
from citeground.checks.attribution.assertions import assertion_of
from citeground.checks.attribution.judges.by_llm import LlmJudge
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sync.importing import import_files
from citeground.model.claim import Claim
from citeground.model.errors import CitegroundError
from tests.llm.chat_server import assertions, completion, serve_chat

FILLER = "The parties met again on a later day and talked at some length. " * 20
RULE = "A landlord who withholds a deposit must itemize the deductions in writing."
DISSENT = "Tenants forfeit every deposit by abandoning the premises."
CLAIM = "A landlord has to itemize deductions from a deposit."
LARK = "Lark v. Tern, 901 F.3d 10, 12 (2d Cir. 2018)"
ANSWERS = {
    "supports": assertions(("stated", RULE)),
    "follows": assertions(("entailed", RULE)),
    "partly": assertions(("stated", RULE), ("absent", "", "from a deposit")),
    "contradicts": assertions(("opposite", RULE)),
    "silent": assertions(("absent",)),
    "unsure": assertions(("unsure",)),
    "nothing": assertions(),
}
ROWS = [
    {
        "citation": "Lark v. Tern, 901 F.3d 10 (2d Cir. 2018)",
        "opinions": [
            {"type": "majority", "text": f"{FILLER}{{{{*11}}}}{FILLER}{{{{*12}}}}{RULE} {FILLER}{{{{*13}}}}{FILLER}"},
            {"type": "dissent", "text": f"{FILLER}{DISSENT}"},
        ],
    },
    {"citation": "Wren v. Kite, 901 F.3d 50 (2d Cir. 2018)", "text": RULE},
    {"citation": "Rook v. Teal, 901 F.3d 70 (2d Cir. 2018)", "opinions": [{"type": "dissent", "text": FILLER * 3}]},
    {"citation": "Swan v. Coot, 901 F.3d 90 (2d Cir. 2018)", "text": f"{FILLER * 2}{RULE}"},
    {"citation": "Dove v. Crow, 901 F.3d 99 (2d Cir. 2018)"},
    {"citation": "Fla. Stat. § 83.49", "text": RULE},
    {"citation": "ст. 625 ЦК України", "text": "Боржник сплачує проценти за прострочення вигаданого зобов'язання."},
]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "cases.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    import_files("jsonl", [folder / "cases.jsonl"], CorpusFolder(folder), reject=lambda *why: pytest.fail(str(why)))
    return folder


@pytest.fixture
def judged(corpus, serve, monkeypatch):
    """The last citation, and what the judge was asked."""

    def judged(text, stance, **options):
        answer = ANSWERS[stance]
        server = serve_chat(serve, monkeypatch, lambda _: completion(answer))
        citation = citeground.Checker(**{"corpus": corpus, "support": "llm", **options}).check(text).citations[-1]
        return citation, [json.loads(json.loads(each.body)["messages"][1]["content"]) for each in server.requests]

    return judged


def test_the_best_passages_are_shown_with_no_judge(corpus):
    [citation] = citeground.check(f"{CLAIM} {LARK}.", corpus=corpus).citations
    assert (citation.claim, citation.passages[0].text, citation.passages[0].page) == (CLAIM, RULE, "12")
    assert (citation.verdict, citation.checks["support"]) == ("verified", "not run: --support would judge it")


def test_a_wrong_pin_does_not_hide_the_passage(corpus):
    [citation] = citeground.check(f"{CLAIM} {LARK.replace(', 12', ', 11')}.", corpus=corpus).citations
    assert citation.passages[0].text == RULE


def test_no_text_is_no_pass(judged):
    citation, asked = judged(f"{CLAIM} Dove v. Crow, 901 F.3d 99 (2d Cir. 2018).", "supports")
    assert (citation.checks["support"], citation.passages, asked) == ("not run: no text", (), [])


@pytest.mark.parametrize(
    ("signal", "stance", "outcome"),
    [
        ("", "supports", "passed"),
        ("", "silent", "failed"),
        ("", "contradicts", "failed"),
        ("", "unsure", "not run: the LLM is unsure"),
        ("", "partly", "failed"),
        ("", "nothing", "not run: the sentence cites it for nothing"),
        ("", "follows", "not run: it follows only by inference, which calls for “see”"),
        ("See ", "follows", "passed"),
        ("See also ", "follows", "passed"),
        ("See, e.g., ", "follows", "passed"),
        ("See ", "silent", "failed"),
        ("See also ", "silent", "failed"),
        ("But see ", "partly", "not run: the model cannot tell whether it is to the contrary"),
        ("But see ", "contradicts", "passed"),
        ("But see ", "supports", "failed"),
        ("Contra ", "silent", "not run: the model cannot tell whether it is to the contrary"),
        ("Cf. ", "silent", 'not run: the signal "cf." claims no direct support'),
        ("See generally ", "silent", 'not run: the signal "see generally" claims no direct support'),
    ],
)
def test_the_signal_says_what_the_source_must_do(judged, signal, stance, outcome):
    citation, _ = judged(f"{CLAIM} {signal}{LARK}.", stance)
    assert citation.checks["support"] == outcome
    assert citation.verdict == ("suspect" if outcome == "failed" else "verified")
    assert RULE in citation.passages[0].text


def test_a_finding_gives_the_sources_words_and_the_judge(judged):
    [finding] = judged(f"A landlord never has to itemize deductions. {LARK}.", "contradicts")[0].findings
    assert (finding.rule, finding.severity) == ("unsupported", "suspect")
    assert (finding.evidence["source_text"], finding.evidence["judge"]) == (RULE[:-1], "stand-in")
    assert RULE.rstrip(".") in finding.message
    assert "may be partial" in finding.message


def test_a_finding_names_the_part_that_is_not_supported(judged):
    [finding] = judged(f"{CLAIM} {LARK}.", "partly")[0].findings
    assert (finding.severity, finding.evidence["unsupported_part"]) == ("suspect", "from a deposit")
    assert "“from a deposit”" in finding.message


@pytest.mark.parametrize("claim", [CLAIM, "Here, the landlord had to itemize her deductions, and never did."])
def test_the_judge_is_sent_the_sentence_and_no_more_of_the_document(judged, claim):
    citation, [question] = judged(f"Our client is ruined. {claim} {LARK}. We ask for costs.", "supports")
    assert (question["claim"], citation.checks["support"]) == (claim, "passed")
    assert not re.search("ruined|costs", json.dumps(question))


def test_a_parenthetical_is_sent_with_its_sentence(judged):
    _, [question] = judged(f"Deposits are guarded. See {LARK} (holding that a{CLAIM[1:-1]}).", "supports")
    assert question["claim"] == f"holding that a{CLAIM[1:-1]}"
    assert question["citation"]["sentence_before"] == "Deposits are guarded."


def test_the_judge_is_told_of_other_authorities_for_the_sentence(judged):
    _, [question] = judged(f"{CLAIM} Dove v. Crow, 901 F.3d 99 (2d Cir. 2018); {LARK}.", "supports")
    assert question["citation"]["other_authorities_are_cited_for_the_sentence"]


@pytest.mark.parametrize(
    ("written", "statement"),
    [
        (f"It is well settled that a{CLAIM[1:]}", CLAIM),
        (f"No court has held that a{CLAIM[1:]}", f"No court has held that a{CLAIM[1:]}"),
        ("Here, the landlord never itemized the deductions from her deposit.", None),
    ],
)
def test_the_small_models_get_a_bare_rule_or_nothing(written, statement):
    assertion = assertion_of(Claim(proposition=written), citeground.extract(LARK)[0])
    assert getattr(assertion, "statement", None) == statement


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"It must. {LARK}.", "no whole proposition"),
        ("Боржник завжди сплачує проценти за прострочення зобов'язання (ст. 625 ЦК України).", "Ukrainian"),
    ],
)
def test_what_cannot_be_judged_is_not_sent(judged, text, reason):
    citation, asked = judged(text, "silent")
    assert reason in citation.checks["support"]
    assert asked == []


def test_ukrainian_passages_are_still_shown(corpus):
    text = "Боржник завжди сплачує проценти за прострочення зобов'язання (ст. 625 ЦК України)."
    assert citeground.check(text, corpus=corpus).citations[0].passages[0].text == ROWS[-1]["text"]


def test_the_judge_is_told_the_court_the_date_the_page_and_the_speaker(judged):
    _, [question] = judged(f"{CLAIM} {LARK}.", "silent")
    assert (question["authority"]["name"], question["authority"]["date"]) == ("Lark v. Tern", "2018")
    assert re.search("2d|Second", question["authority"]["court"])
    assert [each["speaker"] for each in question["text"]][-2:] == ["majority", "dissent"]
    assert any("12" in each.get("page", "") and RULE in each["paragraphs"][0] for each in question["text"])


def test_missing_pages_do_not_excuse_words_to_the_contrary(judged):
    assert judged(f"{CLAIM} Wren v. Kite, 901 F.3d 50 (2d Cir. 2018).", "contradicts")[0].checks["support"] == "failed"


@pytest.mark.parametrize(
    ("cited", "reason"),
    [
        ("Wren v. Kite, 901 F.3d 50 (2d Cir. 2018)", "only a short text is held, which may be an excerpt"),
        ("Rook v. Teal, 901 F.3d 70 (2d Cir. 2018)", "no words of the court are held"),
        ("Swan v. Coot, 901 F.3d 90 (2d Cir. 2018) (Ash, J., dissenting)", "the separate opinion that is cited is"),
        (LARK.replace(", 12", ", 19"), "the cited page is not in the text held"),
    ],
)
def test_silence_in_part_of_a_case_is_not_held_against_it(judged, cited, reason):
    citation, _ = judged(f"{CLAIM} {cited}.", "silent")
    assert citation.checks["support"].startswith(f"not run: {reason}")


def test_part_of_a_case_can_support(judged):
    assert judged(f"{CLAIM} Wren v. Kite, 901 F.3d 50 (2d Cir. 2018).", "supports")[0].checks["support"] == "passed"


def test_a_claim_that_shares_no_word_with_the_source_is_still_judged(judged):
    citation, [question] = judged(f"Salvors earn a generous maritime reward. {LARK}.", "silent")
    assert citation.checks["support"] == "failed"
    assert RULE in json.dumps(question["text"])


def test_a_statute_is_judged_too(judged):
    assert judged(f"{CLAIM} Fla. Stat. § 83.49.", "supports")[0].checks["support"] == "passed"


class Service:
    name, lifetime = "firm", timedelta(days=1)

    def __init__(self):
        self.wanted = set()

    def question(self, query):
        self.wanted |= {query.key} if query.needs_text else set()
        return query.key

    def answer(self, questions):
        return map(citeground.Answer, questions)


def test_texts_are_sought_only_for_a_judge_who_is_asked_once(judged, corpus):
    text = f"{CLAIM} Dove v. Crow, 901 F.3d 99 (2d Cir. 2018); {LARK}."
    without, with_a_judge = Service(), Service()
    citeground.Checker(corpus=corpus, sources=[without]).check(text)
    _, asked = judged(text, "supports", sources=[with_a_judge])
    assert (without.wanted, with_a_judge.wanted, len(asked)) == (set(), {"us:901 F.3d 99"}, 1)


def test_the_command_flags_and_exits_1(run, corpus, serve, monkeypatch):
    serve_chat(serve, monkeypatch, lambda _: completion(ANSWERS["silent"]))
    ran = run("check", "a.txt", "--corpus", corpus, "--support", "llm", files={"a.txt": f"{CLAIM} {LARK}."})
    assert ran.status == 1
    assert "tokens to stand-in, in 1 request" in ran.err
    assert "finds no support" in " ".join(ran.out.split())


@pytest.mark.parametrize(
    ("judge", "module", "extra"), [("model", "sentence_transformers", "ml"), ("llm", "openai", "llm")]
)
def test_a_missing_extra_gets_one_line_that_names_it(run, monkeypatch, judge, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    ran = run("check", "a.txt", "--support", judge, files={"a.txt": LARK})
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert f".[{extra}]" in ran.err


def test_an_unknown_judge_is_refused():
    with pytest.raises(CitegroundError, match="'model' or 'llm'"):
        citeground.Checker(support="oracle")


def test_no_model_library_is_imported_unasked(corpus):
    code = (
        f"import sys, citeground; citeground.check({f'{CLAIM} {LARK}.'!r}, corpus={str(corpus)!r});"
        "print({'torch', 'openai', 'sentence_transformers'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def claims(*names):
    return " ".join(f"A landlord has to itemize deductions for {name}. {LARK}." for name in names)


def test_the_cost_is_stated_before_anything_is_sent(corpus, serve, monkeypatch, caplog):
    told = []
    server = serve_chat(serve, monkeypatch, lambda _: told.append(caplog.text) or completion(ANSWERS["silent"]))
    with caplog.at_level("INFO", "citeground"):
        report = citeground.Checker(corpus=corpus, support="llm").check(claims("paint", "locks", "paint"))
    sent = sum(len(message["content"]) for each in server.requests for message in json.loads(each.body)["messages"])
    tokens = re.search(r"about ([\d,]+) tokens to stand-in, in 2 requests", told[0])[1]
    assert int(tokens.replace(",", "")) == pytest.approx(sent / 4, abs=2)
    assert (len(server.requests), len(report.flagged)) == (2, 3)


def test_threads_that_share_a_checker_share_its_limit_and_keep_their_order(corpus, serve, monkeypatch):
    monkeypatch.setenv("CITEGROUND_SUPPORT_REQUESTS", "2")
    pair, open_now, most = threading.Barrier(2, timeout=10), [], []

    def respond(request):
        open_now.append(request)
        most.append(len(open_now))
        pair.wait()
        open_now.pop()
        return completion(ANSWERS["silent" if b"locks" in request.body else "supports"])

    serve_chat(serve, monkeypatch, respond)
    checker = citeground.Checker(corpus=corpus, support="llm")
    with ThreadPoolExecutor(2) as pool:
        reports = list(pool.map(checker.check, [claims("paint", "locks"), claims("locks", "rugs")]))
    outcomes = [each.checks["support"] for report in reports for each in report.citations]
    assert (outcomes, max(most)) == (["passed", "failed", "failed", "passed"], 2)


def test_one_failure_loses_no_other_judgement(judged, corpus, monkeypatch):
    judged(LARK, "supports")
    judge = LlmJudge.judge
    monkeypatch.setattr(
        LlmJudge, "judge", lambda self, asked: 1 / 0 if "locks" in asked.statement else judge(self, asked)
    )
    report = citeground.Checker(corpus=corpus, support="llm").check(claims("paint", "locks", "rugs"))
    outcomes = [each.checks["support"] for each in report.citations]
    assert outcomes == ["passed", "not run: the judge failed (ZeroDivisionError)", "passed"]
