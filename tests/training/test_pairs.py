import json
import re
import subprocess
import sys
from collections import Counter
from datetime import date
from statistics import median

import pytest

import citeground
from citeground.jurisdictions.ua.renaming import acts_after, codes_on, renamed
from citeground.training.pair import AnswerFault, Pair, Strategy, fitted
from citeground.training.pairs.splitting import split
from tests.training.decisions import CASES, DECISIONS, as_lines, decision, rows_in

pytest.importorskip("fsspec", reason="needs the graph extra")
EVERY_KIND = {(country, strategy) for country in ("us", "ua") for strategy in Strategy}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """In a process that cannot import torch."""
    (folder := tmp_path_factory.mktemp("pairs")).joinpath("рішення.jsonl").write_text(DECISIONS, encoding="utf-8")
    program = "import sys; sys.modules['torch'] = None; from citeground.cli import main; main()"
    subprocess.run(
        [sys.executable, "-c", program, "pairs", "рішення.jsonl", "--per-decision", "4", "-o", "."],
        cwd=folder,
        check=True,
    )
    return folder


def assert_sound(rows, corpus=None):
    """By a fresh check of each text, and by comparing the two letter by letter."""
    checker = citeground.Checker(corpus=corpus)
    for row in rows:
        chosen, rejected = (
            checker.check(row[name], as_of=date.fromisoformat(row["date"])).citations for name in ("chosen", "rejected")
        )
        assert {each.verdict for each in chosen} == {"verified"}, row
        [(old, new)] = [(old, new) for old, new in zip(chosen, rejected, strict=True) if old.key != new.key]
        rules = {finding.rule for finding in new.findings if finding.severity in ("wrong", "suspect")}
        expected = {"hallucination": [{"not-found"}], "anachronism": [{"not-in-force"}]}.get(row["strategy"], [set()])
        if row["strategy"] == "law_swap" and old.kind == "case":
            assert rules & {"impossible-citation", "name-mismatch", "not-found"}, row
        else:
            assert rules in expected, row
        (start, end), (new_start, new_end) = (
            (each.full_start or each.start, each.full_end or each.end) for each in (old, new)
        )
        assert (row["chosen"][:start], row["chosen"][end:]) == (row["rejected"][:new_start], row["rejected"][new_end:])
        header, _, context = row["prompt"].partition("\n\n")
        assert (row["date"][:4] in header, old.key in {each.key for each in citeground.extract(context)}) == (
            True,
            False,
        )


def test_every_strategy_gives_sound_pairs_in_both_countries(made):
    assert {(row["jurisdiction"], row["strategy"]) for row in rows_in(made)} == EVERY_KIND
    assert_sound(rows_in(made))


def test_a_spoiled_case_keeps_the_court_s_style(made):
    for row in (row for row in rows_in(made) if row["jurisdiction"] == "us" and row["strategy"] != "law_swap"):
        chosen, rejected = (
            re.sub("[0-9]", "0", re.search(r", [0-9].*", row[name])[0]) for name in ("chosen", "rejected")
        )
        assert chosen == rejected


def test_a_spoiled_case_is_one_that_a_court_could_have_written(made):
    for row in (row for row in rows_in(made) if row["jurisdiction"] == "us"):
        assert not re.search(r"et al|, Warden|F\. ?(3d|4th)|[0-9]{3} (S\. ?Ct\.|[NS]\. ?E\.) [0-9]", row["rejected"])


def test_a_state_s_case_is_not_swapped_for_one_of_an_unknown_court(run, tmp_path):
    cited = "Ice v. Commonwealth, 667 S.W.2d 671 (Ky. 1984)"
    text = decision("us", 0)["text"].replace(CASES[0], cited)
    assert [each.verdict for each in citeground.check(cited).citations] == ["unchecked"]
    rows = [{"text": f"{number}. {text}", "date": f"1990-01-{number + 1:02}"} for number in range(6)]
    assert run("pairs", "in.jsonl", "--per-decision", 8, "-o", "out", files={"in.jsonl": as_lines(rows)}).status == 0
    assert [row for row in rows_in(tmp_path / "out") if re.search(r"(?<!671) \(Ky\.", row["rejected"])] == []


@pytest.mark.parametrize(
    ("written", "act", "expected"),
    [
        ("ст. 5 ЦК України", "435-15", ["ст. 5 КАС України", "ст. 5 КУпАП"]),
        ("ст. 5 КУпАП", "8073-10", ["ст. 5 ЦПК"]),
        (
            "статтею 5 Кодексу адміністративного судочинства України",
            "2747-15",
            ["статтею 5 Цивільного процесуального кодексу України"],
        ),
        ("статті 5 Конституції України", "254к/96-вр", ["статті 5 Кодексу законів про працю України"]),
    ],
)
def test_another_code_is_named_in_the_same_case_and_style(written, act, expected):
    others = [words for code in codes_on(date(2021, 1, 1)) if (words := renamed(written, act, code))]
    assert (set(expected) <= set(others), written in others, "УРСР" in "".join(others)) == (True, False, False)


def test_a_later_act_is_one_whose_name_meant_nothing_yet():
    titles = {act.title for act in acts_after(date(2010, 1, 1))}
    assert {"Податковий кодекс України", "Про судовий збір"} <= titles
    assert titles.isdisjoint({"Митний кодекс України", "Цивільний кодекс України", "Про акціонерні товариства"})


def test_an_anachronism_is_a_later_act_or_an_article_inserted_like_the_court_s(run, tmp_path, made):
    inserted = [row for row in rows_in(made) if (row["jurisdiction"], row["strategy"]) == ("ua", "anachronism")]
    assert {(row["chosen"].count("-"), row["rejected"].count("-")) for row in inserted} == {(1, 1)}
    text = decision("ua", 0)["text"].replace("625 ЦК", "16 ЦК").replace("126-1", "185")
    rows = [{"text": f"{number}. {text}", "date": f"2010-01-1{number}"} for number in range(4)]
    assert run("pairs", "in.jsonl", "--per-decision", 8, "-o", "out", files={"in.jsonl": as_lines(rows)}).status == 0
    later = [row for row in rows_in(tmp_path / "out") if row["strategy"] == "anachronism"]
    assert any(" ПК України" in row["rejected"] for row in later)
    assert_sound(later)


def test_a_range_the_closing_formula_and_the_orders_give_no_pair(run, tmp_path):
    own = decision("ua", 0)
    words = own["text"][:250]
    closing = f"\nКеруючись {words} статтею 12 ЦПК України, суд\nУ Х В А Л И В:\n{words} за статтею 354 ЦПК України."
    files = {"in.jsonl": as_lines([own | {"text": f"{words} статтями 185-186 ЦПК України.\n{own['text']}{closing}"}])}
    assert run("pairs", "in.jsonl", "--per-decision", 16, "-o", "out", files=files).status == 0
    assert [row for row in rows_in(tmp_path / "out") if re.search("(186|12|354) ЦПК", row["chosen"])] == []


def test_a_long_passage_is_cut_round_its_fault_and_an_answer_is_never_cut():
    lead, tail = " a b c d e f g h i", " p q r s t u v w x y z"
    texts = {"prompt": "Day.\n\nBefore", "chosen": f"{lead} 5{tail}", "rejected": f"{lead} 6{tail}"}
    about = {"jurisdiction": "us", "id": "1", "date": ""}
    fit = fitted(Pair(**texts, **about, strategy="law_swap"), len, 99, 34)
    assert (fit.prompt, fit.chosen, fit.rejected) == (
        "Day.\n\na b c",
        " d e f g h i 5 p q r s",
        " d e f g h i 6 p q r s",
    )
    answer = Pair(**texts, **about, strategy="answer_unretrieved")
    assert [fitted(answer, len, 1, most) for most in (54, 55)] == [None, answer]


def test_a_chosen_answer_passes_the_strict_guard_and_a_rejected_one_is_blocked_for_its_fault(run, tmp_path):
    rules = {
        "Hanna v. Plumer, 380 U.S. 460 (1965)": "ferry owner must answer for cargo spoiled during winter delays",
        "Mapp v. Ohio, 367 U.S. 643 (1961)": "ferry master should warn every crew about hidden river dangers",
        "Terry v. Ohio, 392 U.S. 1 (1968)": "ferry agent cannot charge twice for wool stored inside harbor cellars",
        "Baker v. Carr, 369 U.S. 186 (1962)": "ferry pilot never bears losses caused under sealed written orders",
        "Duncan v. Louisiana, 391 U.S. 145 (1968)": "ferry lender takes rusted anchors before other unpaid traders",
    }
    held = {cited: f"In every such voyage the {rule} at the pier." for cited, rule in rules.items()}
    files = {"own.jsonl": as_lines({"citation": cited, "text": text} for cited, text in held.items())}
    assert run("corpus", "import", "jsonl", "own.jsonl", "--corpus", "c", files=files).status == 0
    filler = "The parties were heard at length on this matter, and neither disputes what happened that night. " * 3
    text = "\n".join(f"{filler}We agree with them that the {rule}. See {cited}." for cited, rule in rules.items())
    files = {"in.jsonl": as_lines([{"text": text, "date": "1975-03-04"}])}
    refused = run("pairs", "in.jsonl", "--answers", 5, "-o", "out", files=files)
    assert (refused.status, "needs a corpus with texts" in refused.err) == (2, True)
    assert run("pairs", "in.jsonl", "--answers", 5, "--corpus", "c", "-o", "out").status == 0
    guard, faults = citeground.Guard(checker=citeground.Checker(corpus=tmp_path / "c")), {}
    for row in (row for row in rows_in(tmp_path / "out") if row["strategy"] in tuple(AnswerFault)):
        sources = [{"citation": cited, "text": text} for cited, text in held.items() if text in row["prompt"]]
        chosen, rejected = (
            guard.check_output(row[name], sources=sources, as_of=date(1975, 3, 4)) for name in ("chosen", "rejected")
        )
        assert (chosen.objections, rejected.blocked) == ((), True), row
        faults[row["strategy"]] = {each.finding.rule for each in rejected.objections}
    assert faults["answer_unretrieved"] == {"not-retrieved"}
    assert faults["answer_hallucination"] == {"not-retrieved", "not-found"}
    assert faults["answer_misquotation"] == {"quote-altered"}


def test_the_split_is_by_decision_and_the_card_counts_it(made):
    ids = [{row["id"] for row in rows_in(made, name)} for name in ("train", "validation", "test")]
    assert (list(map(len, ids)), len(set.union(*ids))) == ([16, 2, 2], 20)
    sizes = " | ".join(str(len(rows_in(made, name))) for name in ("train", "validation", "test"))
    assert f"| all |  | {sizes} |" in (made / "README.md").read_text(encoding="utf-8")


def test_boilerplate_stays_on_one_side():
    def pair(id, words):
        return Pair(
            prompt=words, chosen=" see 5", rejected=" see 6", strategy="s", jurisdiction="us", id=str(id), date=""
        )

    copied = "the court having heard the parties and read the file finds as follows"
    pairs = [each for id in range(30) for each in (pair(id, f"No. {id}: {copied}"), pair(id, f"own{id} " * 20))]
    splits, left_out = split(pairs, 0)
    assert ([sum(copied in each.prompt for each in own) for own in splits.values()], left_out) == ([0, 0, 3], 27)


def test_the_seed_decides_the_pairs_and_the_workers_do_not(run, tmp_path):
    files = {
        "a.jsonl": as_lines(decision("us", number) for number in range(4)),
        "b.jsonl": as_lines([decision("ua", 0)]),
    }
    for name, options in {"one": (), "two": ("--workers", 2), "other": ("--seed", 1)}.items():
        assert run("pairs", *files, "-o", name, *options, files=files).status == 0
    assert rows_in(tmp_path / "one") == rows_in(tmp_path / "two") != rows_in(tmp_path / "other")
    assert set(Counter(row["id"] for row in rows_in(tmp_path / "one")).values()) == {1}


def test_an_imported_corpus_can_be_used_and_the_index_dates_a_decision(run, tmp_path):
    files = {"own.csv": "citation,name\n999 F.3d 5,Ash v. Elm\n"}
    assert run("corpus", "import", "csv", "own.csv", "--corpus", "c", files=files).status == 0
    row = {
        "text": f"A letter dated July 9, 1958, says so. {decision('us', 0)['text']}",
        "citations": ["94 S. Ct. 3090", "418 U.S. 683"],
    }
    assert run("pairs", "in.jsonl", "-o", "out", "--corpus", "c", files={"in.jsonl": as_lines([row])}).status == 0
    assert [(each["id"], each["date"]) for each in rows_in(tmp_path / "out")] == [("us:418 U.S. 683", "1974-12-31")]


def test_each_skip_has_its_reason(run):
    good = decision("us", 0)
    rows = [good, good, {"text": good["text"] + "."}, good | {"text": good["text"][:600]}, {"date": "1975-01-01"}]
    ran = run("pairs", "in.jsonl", "-o", "out", "--format", "json", files={"in.jsonl": as_lines(rows)})
    reasons = ["a copy of another", "no date", "fewer than three verified citations", "could not be read"]
    assert (ran.status, json.loads(ran.out)["skipped"]) == (1, dict.fromkeys(reasons, 1))
    ran = run("pairs", "in.jsonl", "-o", "out", files={"in.jsonl": as_lines(rows[2:3])})
    assert (ran.status, "no pair could be made (1: no date)" in ran.err) == (2, True)


def test_a_decision_over_the_limit_of_citations_costs_no_other_its_pairs(run):
    rows = [decision("us", 0), {"date": "2024-01-01", "text": "Див. статті 1-100 ЦК України. " * 30}]
    ran = run("pairs", "in.jsonl", "-o", "out", "--format", "json", files={"in.jsonl": as_lines(rows)})
    assert (ran.status, json.loads(ran.out)["skipped"]) == (0, {"too many citations": 1})


def test_attorneys_corrections_are_taken_and_a_bad_line_is_refused(run, tmp_path):
    row = {"prompt": "Чи треба платити?", "chosen": "Так, стаття 625.", "rejected": "Так, стаття 1625.", "id": "memo"}
    assert run("pairs", "--corrections", "c.jsonl", "-o", "out", files={"c.jsonl": as_lines([row])}).status == 0
    assert rows_in(tmp_path / "out") == [row | {"strategy": "attorney_correction", "jurisdiction": "ua", "date": ""}]
    for bad in row | {"chosen": None}, row | {"rejected": row["chosen"]}:
        ran = run("pairs", "--corrections", "c.jsonl", "-o", "out", files={"c.jsonl": as_lines([row, bad])})
        assert (ran.status, "line 2" in ran.err) == (2, True)


@pytest.mark.parametrize("names", [["README.md"], ["train.jsonl"], ["README.md", "train.jsonl"]])
def test_files_that_are_not_an_earlier_run_s_are_kept(run, names):
    ran = run("pairs", "in.jsonl", "-o", ".", files={"in.jsonl": DECISIONS} | dict.fromkeys(names, "Mine."))
    assert (ran.status, "name a new folder" in ran.err) == (2, True)


def test_an_earlier_run_s_pairs_are_not_read_as_decisions(run):
    files = {"in/a.jsonl": as_lines([decision("ua", 0)])}
    first, second = (run("pairs", "in", "-o", "in/pairs", files=files) for _ in range(2))
    assert (first.status, second) == (0, first)


def test_the_real_ukrainian_decisions_give_sound_pairs_with_no_shortcut(run, data, tmp_path):
    pytest.importorskip("sklearn", reason="needs the ml extra")
    from benchmarks.shortcuts import accuracy

    assert run("pairs", data / "ua/decisions.jsonl.xz", "--per-decision", 16, "--workers", 1, "-o", "out").status == 0
    rows = rows_in(tmp_path / "out")
    assert (len(rows) >= 250, {row["strategy"] for row in rows}) == (True, set(Strategy))
    assert median(len(row["chosen"]) for row in rows) > 150
    assert [row for row in rows if "керуючись" in row["chosen"].lower()] == []
    assert_sound(rows[::3])
    scores = accuracy(tmp_path / "out")
    assert (scores["all"].pairs >= 50, max(each.accuracy for each in scores.values()) < 0.6) == (True, True)
