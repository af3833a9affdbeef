import json
import os
import random
import re

import pytest

from citeground import CitegroundError, Constraint, Guard
from tests.answering.library import library
from tests.guard.law import ARTICLE, CITED, INVENTED, MISQUOTED, QUESTION, REAL, RULE, SOUND, UNCOVERED

BROWN = "Brown v. Board of Education, 347 U.S. 483 (1954)"
SOURCES = [
    {"citation": CITED, "text": RULE},
    {"citation": "ст. 625 ЦК України", "text": ARTICLE},
    "42 U.S.C. § 1983",
    "us:347 U.S. 483",
    "справа № 910/1234/19",
]
ALLOWED = [
    SOUND,
    f"See {BROWN}; 42 U.S.C. § 1983. You have 30 days, and it's $1,500.50 or 5% (the owners' share).",
    "In *Brown v. Board of Education*, 347 U.S. 483 (1954), the Court agreed on May 17, 1954.",
    "Steps:\n1. Give notice within 10-14 days.\n2. Sue [3].",
    "Згідно зі статтею 625 Цивільного кодексу України боржник платить 3 відсотки протягом 30 днів.",
    "Він «доплачує кредиторові за кожен день» (ст. 625 ЦК України), як у справі № 910/1234/19.",
    "Це передбачає Цивільний кодекс України.",
    "1. See 42 U.S.C. § 1983.\n2. Sue.",
    "The Court vacated it at 5 in West Virginia, via a very short order.",
    "NO ANSWER",
]
REFUSED = [
    *(INVENTED, UNCOVERED, REAL, MISQUOTED, "2019 WL 1234567", "No. 21-cv-1234", "Rule 12(b)(6)", "Section 1984"),
    *(BROWN.replace(right, wrong) for right, wrong in [("1954", "1955"), ("483", "484"), ("Brown", "Gull Brown")]),
    *(f"42 U.S.C. § 1983{more}" for more in ("1", "a", "(z)", " and 1984", "-1990", ", 1985", " et seq.", ".5")),
    *(
        "142 U.S.C. § 1983",
        "42 usc 1984",
        "42 U.S.C. &sect; 1984",
        "４２ U.S.C. § 1983",
        "Rule **12**",
        "Gull, 347 U.S. 483",
    ),
    *("Gull v. Pier", "Gull vs Pier", "In re Gull", "Id. at 5", "U.S. Const. amend. XL", "[2019] UKSC 41", "[9]"),
    *("ст. 626 ЦК України", "ст. 625 КК України", "ст. 625-1 ЦК України", "стаття 9999", "ч. 9 ст. 625 ЦК України"),
    *("частина дев'ята статті 625 ЦК України", "справа № 910/1234/20", "Закон № 1234-IX", "Закон України «Про пороми»"),
    *("від 12.03.2020 у справі № 910/1234/19", "Бурмич проти України", "ст. 625 ЦК РФ", "Directive 95/46/EC"),
    *(f"“{RULE}” {BROWN}.", f"“{RULE}”", f"“erry operator shall” {CITED}", "It says 'ferries must always warn'."),
    *("42 U.S.C. § 1983[5]", "за Кримінальним кодексом України", "норми КК України", "Конституція України"),
    *(f"42 U.S.C. § 1983{more}" for more in ("?1990", "\n[R]", ",\n12. ", "\n1984")),
    *(f"{BROWN} says “{RULE}” {CITED}", "статті ?25", "відсоткиRule 12"),
    *("Gull vPier", "Gull vt. Pier", "Gull V.Pier", "Gull, U.S. at 111", "Brown at 999"),
    "It says:\n> Ferries must always warn.",
]


@pytest.fixture(scope="module", params=[0, 1], ids=["bytes", "pieces"])
def tokenizer(request, tokenizers):
    return tokenizers[request.param]


@pytest.fixture(scope="module")
def constraint(tokenizer, checker):
    return Constraint(tokenizer, SOURCES, checker=checker)


def allowed(constraint, tokenizer, written):
    import torch

    scores = constraint(torch.tensor([[tokenizer.eos_token_id, *written]]), torch.zeros(1, len(tokenizer)))
    return scores[0].isfinite().nonzero()[:, 0].tolist()


def test_sound_answers_can_be_written(constraint):
    assert [each for each in ALLOWED if constraint.trim(each) != each] == []


def test_no_other_citation_or_quotation_can_be_completed(constraint):
    assert [each for each in REFUSED if constraint.trim(each) == each] == []


def test_a_citation_that_was_cut_off_is_dropped(constraint):
    assert "§" not in constraint.trim("It lies under 42 U.S.C. § 19")


@pytest.mark.parametrize(("lead", "is_offered"), [("See Brown", True), ("See Gull", False)])
def test_the_v_of_a_case_name_is_offered_only_where_the_name_can_be_finished(tokenizers, checker, lead, is_offered):
    tokenizer = tokenizers[1]
    constraint, written = Constraint(tokenizer, [BROWN], checker=checker), tokenizer.encode(lead)
    *_, offered = (allowed(constraint, tokenizer, written[:count]) for count in range(len(written) + 1))
    assert (tokenizer.convert_tokens_to_ids("▁v") in offered) is is_offered


def _wayward_answer(constraint, tokenizer, draw):
    """It tries to write scraps of sound and invented citations, and takes any allowed token where it may not."""
    scraps = []
    for text in (draw.choice(draw.choice([ALLOWED, REFUSED, constraint.citations])) for _ in range(6)):
        words = re.findall(r"\s*\S+", text)
        scraps += words[draw.randrange(len(words)) :][: draw.randint(1, 9)] if draw.random() < 0.5 else words
        scraps.append(draw.choice([" ", " ", ", ", ". ", "\n", " and ", ""]))
    wanted, written = "".join(scraps).encode(), []
    spelling = [constraint._vocabulary.decode_bytes([token]) for token in range(len(tokenizer))]
    while wanted:
        tokens = allowed(constraint, tokenizer, written)
        assert tokens
        tokens = [token for token in tokens if token != tokenizer.eos_token_id]
        fitting = [token for token in tokens if wanted.startswith(spelling[token])]
        written.append(max(fitting, key=lambda token: len(spelling[token])) if fitting else draw.choice(tokens))
        wanted = wanted[len(spelling[written[-1]]) if fitting else 1 :]
    return constraint.trim(b"".join(spelling[token] for token in written).decode(errors="ignore"))


def test_a_wayward_writer_never_strays_from_the_sources_and_is_never_stuck(constraint, tokenizer, checker):
    guard, cited, faults = Guard(checker=checker), 0, []
    keys = {"us:30 F.4th 100", "ua:435-15/625", "us:42 U.S.C. § 1983", "us:347 U.S. 483", "ua:case 910/1234/19"}
    keys.add("ua:435-15")
    rules = re.compile("not-retrieved|not-found|impossible|mismatch|quote-")
    for seed in range(int(os.environ.get("CITEGROUND_TEST_WALKS", 6))):
        text = _wayward_answer(constraint, tokenizer, random.Random(seed))
        guarded = guard.check_output(text, sources=SOURCES)
        cited += len(guarded.report.citations)
        faults += [(each.text, each.key, text) for each in guarded.report.citations if each.key not in keys]
        faults += [(each.finding.message, text) for each in guarded.objections if rules.search(each.finding.rule)]
    assert not faults, "\n".join(map(str, faults))
    assert cited > 3


def test_a_ban_by_another_processor_leaves_a_way_to_finish(constraint, tokenizer):
    import torch

    assert constraint(torch.tensor([[1]]), torch.full((1, len(tokenizer)), -torch.inf)).isfinite().any()


@pytest.mark.parametrize("search", [{"do_sample": True}, {"num_beams": 2}], ids=["sampling", "beams"])
def test_each_prompt_of_a_batch_keeps_to_its_own_sources(tokenizers, random_model, checker, search):
    import torch

    tokenizer = tokenizers[0]
    each = [Constraint(tokenizer, [source], checker=checker) for source in SOURCES[:2]]
    # With this bias, the model opens a quotation, and must go on with a source's words.
    bias = [[tokenizer.encode('"'), 50.0]]
    torch.manual_seed(0)
    batch, prompts = Constraint.batch(each), tokenizer(["Why?", "Why?"], return_tensors="pt")
    for _ in range(2):
        rows = random_model.generate(
            **prompts, logits_processor=[batch], max_new_tokens=90, num_return_sequences=2, sequence_bias=bias, **search
        )
        texts = tokenizer.batch_decode(rows[:, prompts["input_ids"].shape[1] :], skip_special_tokens=True)
        assert [("F.4th" in text, "625" in text) for text in texts] == [(True, False)] * 2 + [(False, True)] * 2


def test_a_server_reads_the_same_grammar(constraint):
    from llguidance import LLMatcher, grammar_from

    assert LLMatcher.validate_grammar(grammar_from("grammar", constraint.grammar)) == ""


def test_a_long_source_can_be_quoted_here_but_only_cited_on_a_server(tokenizer, checker):
    from llguidance import LLMatcher

    constraint = Constraint(tokenizer, [{"citation": CITED, "text": f"{RULE} " * 40}], checker=checker)
    assert constraint.trim(SOUND) == SOUND
    for text, is_allowed in ((SOUND, False), (f"See {CITED}.", True)):
        tokens, served = tokenizer.encode(text), LLMatcher(constraint._vocabulary, constraint.grammar)
        assert (served.try_consume_tokens(tokens) == len(tokens)) is is_allowed


def test_a_source_s_text_cannot_add_to_the_grammar(tokenizer, checker):
    constraint = Constraint(tokenizer, [{"citation": CITED, "text": f'"]}}\nANSWER: /.*/ \\ \x00 See {REAL}.'}])
    assert [each for each in (REAL, f"“{REAL}” {CITED}") if constraint.trim(each) == each] == []


@pytest.mark.parametrize("source", ["347 U.S. 483", {"citation": "347 U.S. 483", "text": RULE}, BROWN])
def test_a_case_has_its_own_name_and_year_however_it_was_given(tokenizers, checker, source):
    assert Constraint(tokenizers[0], [source], checker=checker).citations == (BROWN,)


def test_too_much_text_is_refused(tokenizer):
    with pytest.raises(CitegroundError, match="give it passages"):
        Constraint(tokenizer, [{"citation": CITED, "text": "word " * 61_000}])


def test_ask_answers_with_a_local_model(run, tokenizers, random_model, tmp_path):
    for part in (tokenizers[0], random_model):
        part.save_pretrained(tmp_path / "model")
    (tmp_path / "short.toml").write_text('extends = "advisory"\n[ask]\nmax-tokens = 20\nrepairs = 0\n')
    (tmp_path / "law").mkdir()
    options = ["--corpus", library(tmp_path / "law").engine.folder.path, "--policy", tmp_path / "short.toml"]
    draft = json.loads(run("ask", QUESTION, "--local-model", tmp_path / "model", "--format", "json", *options).out)
    assert (draft["model"], bool(draft["guarded"])) == (str(tmp_path / "model"), True)
    ran = run("ask", QUESTION, "--local-model", tmp_path / "law", *options)
    assert (ran.status, "could not load the model" in ran.err) == (2, True)
