import json
import math
from dataclasses import asdict

import pytest

pytest.importorskip("trl", reason="needs the train extra")

from citeground.training import best_of, tuning
from citeground.training.accuracy import figures, repetition
from citeground.training.models import Completion, completions, load_model, load_tokenizer, preferences
from citeground.training.pair import Pair, evenly, fitted
from citeground.training.plan import PRESETS
from tests.training.decisions import as_lines

SMALL = PRESETS["laptop"].model


class Unwatched:
    def advance(self, steps):
        pass


def pair(number=0, **more):
    usual = {
        "prompt": f"Opinion.\n\nPoint {number} is settled.",
        "chosen": " See 347 U.S. 483.",
        "rejected": " See 347 S.E. 483.",
    }
    return Pair(**usual | {"strategy": "law_swap", "jurisdiction": "us", "id": str(number), "date": ""} | more)


def files_of(pairs):
    return {f"pairs/{name}.jsonl": as_lines(map(asdict, pairs)) for name in ("train", "validation", "test")}


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """Random weights, for all that does not need a real model. TRL takes seconds to hash a whole vocabulary."""
    import transformers

    tokenizer = load_tokenizer(SMALL).train_new_from_iterator([pair().prompt, pair().chosen], vocab_size=400)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    transformers.set_seed(0)
    for part in tokenizer, transformers.LlamaForCausalLM(transformers.LlamaConfig(vocab_size=len(tokenizer), **sizes)):
        part.save_pretrained(folder := tmp_path_factory.getbasetemp() / "крихітна модель")
    return folder


@pytest.fixture
def train(run, tiny):
    usual = "--preset", "laptop", "--model", tiny, "--accumulation", 1, "--questions", 0, "--format", "json"
    return lambda *options: run("train", "pairs", *usual, *options, files=files_of([pair(n) for n in range(4)]))


def test_real_steps_lower_the_loss_and_the_adapter_reloads(run, tmp_path):
    pairs = [pair(0), pair(1)]
    options = "--seed", 1, "--epochs", 3, "--accumulation", 1, "--questions", 0, "--format", "json"
    ran = run("train", "pairs", "--preset", "laptop", "-o", "out", *options, files=files_of(pairs))
    losses = [step["loss"] for step in json.loads((tmp_path / "out/seed-1/log.json").read_text())]
    assert (len(losses), losses[0]) == (6, pytest.approx(math.log(2), abs=0.001))
    assert losses[-1] < 0.8 * losses[0]
    tokenizer, models = load_tokenizer(SMALL), (load_model(SMALL), load_model(SMALL, tmp_path / "out/seed-1/adapter"))
    base, tuned = (sum(preferences(model, tokenizer, pairs, Unwatched())) / 2 for model in models)
    assert json.loads(ran.out)["test"][0]["margin"]["mean"] == pytest.approx(0.1 * (tuned - base), abs=0.001)
    assert tuned > base + 1


@pytest.mark.parametrize("options", [("--method", "orpo"), ("--sft-epochs", 1)])
def test_several_seeds_are_trained_measured_and_plotted(train, run, tmp_path, options):
    results = json.loads(
        train("-o", "out", "--seed", 1, "--seed", 2, "--questions", 2, "--answer-tokens", 4, *options).out
    )
    margin = results["test"][0]["margin"]
    assert (list(margin["seeds"]), margin["sd"] > 0) == (["1", "2"], True)
    assert [(row["system"], row["responses"]) for row in results["generation"]] == [
        ("base", 2),
        ("seed-1", 2),
        ("seed-2", 2),
    ] * 2
    assert len(json.loads((tmp_path / "out/seed-2/log.json").read_text())) == 4
    assert (tmp_path / "out/convergence.png").read_bytes().startswith(b"\x89PNG")
    assert list(json.loads(run("eval", "out/responses.jsonl", "--format", "json").out)["systems"]) == [
        "base",
        "seed-1",
        "seed-2",
    ]


def test_a_stopped_run_resumes_to_the_same_result(train, tmp_path, monkeypatch):
    from citeground.cli.progress import Watcher

    whole, steps = json.loads(train("-o", "whole", "--seed", 1, "--epochs", 2).out), []

    def advance(watcher, done):
        if watcher._label.endswith("DPO"):
            steps.append(done)
            if len(steps) == 6:
                raise KeyboardInterrupt

    monkeypatch.setattr(Watcher, "advance", advance)
    assert train("-o", "out", "--seed", 1, "--epochs", 2).status == 130
    (tmp_path / "out/seed-1/checkpoints/dpo/checkpoint-5").mkdir()
    state = tmp_path / "out/seed-1/checkpoints/dpo/checkpoint-4/trainer_state.json"
    state.write_bytes(state.read_bytes().replace(b"\n", b"\r\n"))  # As on Windows.
    resumed = json.loads(train("-o", "out", "--seed", 1, "--epochs", 2).out)
    assert (steps[6:], resumed["test"]) == ([4, 1, 1, 1, 1], whole["test"])
    monkeypatch.setattr(tuning, "load_model", None)
    assert json.loads(train("-o", "out", "--seed", 1, "--epochs", 2).out) == resumed
    assert "differs in epochs" in train("-o", "out", "--seed", 1).err


def test_a_seed_that_is_added_joins_the_others(train):
    assert [json.loads(train("-o", "out", "--seed", seed).out)["seeds"] for seed in (2, 1)] == [[2], [1, 2]]


@pytest.mark.parametrize("options", [("--method", "orpo"), ("--sft-epochs", 1)])
def test_a_model_is_not_taught_to_stop_after_a_citation(train, tiny, monkeypatch, options):
    rows = []

    def look_and_stop(trainer, _):
        rows.append(trainer.train_dataset[0])
        raise KeyboardInterrupt

    monkeypatch.setattr(tuning, "_run", look_and_stop)
    train("-o", "out", "--seed", 1, *options)
    scored = [token for token in rows[0].get("labels") or rows[0]["chosen_labels"] if token >= 0]
    assert load_tokenizer(str(tiny)).decode(scored) == pair().chosen


@pytest.mark.parametrize(
    ("options", "words"), [(("--max-tokens", 5), "raise --max-tokens"), (("--model", "./nowhere"), "could not load")]
)
def test_a_run_that_cannot_start_says_why(train, options, words):
    ran = train("-o", "out", *options)
    assert (ran.status, words in ran.err) == (2, True)


def test_a_plan_has_the_settings_that_earlier_runs_stored_so_that_they_resume():
    stored = "model method sft_epochs epochs learning_rate beta rank batch accumulation context_tokens max_tokens"
    assert list(PRESETS["paper"].settings) == [
        *stored.split(),
        "most_pairs",
        "most_held_out",
        "questions",
        "answer_tokens",
    ]


KATZ = "Katz v. United States, 389 U.S. 347 (1967)"
SAMPLES = [
    Completion("A warrant is needed for that. Marlow v. Quist, 347 U.S. 9999 (1954).", True),
    Completion(f"Officers must get a warrant before they listen to a call. {KATZ}. And", False),
    Completion(f"Officers must get a warrant before they listen to a call. {KATZ}.", True),
    Completion("", True),
]


@pytest.fixture
def train_on_the_best(run, tiny):
    opinion = {"citation": KATZ, "text": "Listening to a call from a telephone booth is a search, and needs a warrant."}
    questions = [{"question": f"Is a warrant needed for telephone booth {n}?"} for n in range(10)]
    files = {"own.jsonl": as_lines([opinion]), "asked.jsonl": as_lines([*questions, {"question": "Sourdough?"}])}
    assert run("corpus", "import", "jsonl", "own.jsonl", "--corpus", "c", files=files).status == 0
    usual = "--method", "best-of", "--preset", "laptop", "--model", tiny, "--corpus", "c", "--seed", 1, "-o", "out"
    return lambda *options: run("train", "asked.jsonl", *usual, "--most-pairs", 5, "--answer-tokens", 3, *options)


def test_the_best_answers_are_tuned_on_and_a_stopped_run_resumes(train_on_the_best, tiny, tmp_path, monkeypatch):
    batches, rows, really_run = [], [], tuning._run

    def scripted(model, tokenizer, turns, *arguments, **options):
        batches.append(len(turns))
        if len(batches) == 2:
            raise KeyboardInterrupt
        if len(turns) == 1:
            return completions(model, tokenizer, turns, *arguments, **options)
        return SAMPLES * 4 if len(turns) == 16 else SAMPLES[:2] * 2

    def look_and_run(trainer, progress):
        rows.extend(trainer.train_dataset["labels"])
        return really_run(trainer, progress)

    monkeypatch.setattr(best_of, "completions", scripted)
    monkeypatch.setattr(tuning, "_run", look_and_run)
    assert train_on_the_best().status == 130
    assert "each of 5 questions, and tuned on 5 with seed 1. Questions with no source: 1." in train_on_the_best().out
    tokenizer, results = load_tokenizer(str(tiny)), json.loads(train_on_the_best("--format", "json").out)
    scored = [tokenizer.decode([token for token in row if token >= 0]) for row in rows]
    assert scored == [SAMPLES[2].text + tokenizer.eos_token] * 4 + [SAMPLES[1].text]
    assert (batches, [row["system"] for row in results["answers"]]) == ([16, 4, 4, 1, 1], ["base", "seed-1"])
    assert (tmp_path / "out/convergence.png").exists()
    assert "differs in samples" in train_on_the_best("--samples", 2).err


def test_answers_that_earn_nothing_are_not_tuned_on(train_on_the_best, tmp_path):
    assert "none of the 5 answers earned a reward" in train_on_the_best("--samples", 1).err
    assert not (tmp_path / "out/seed-1/adapter").exists()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("pairs", "--samples", 2), "--samples does not apply to --method dpo"),
        (("us", "--method", "best-of", "--beta", 1), "--beta does not apply"),
        (("pairs", "--method", "best-of"), "takes a table of questions"),
        (("us",), "is not a folder"),
    ],
)
def test_what_belongs_to_another_method_is_refused(run, options, words):
    ran = run("train", *options, "-o", "out", files=files_of([pair()]))
    assert (ran.status, words in ran.err) == (2, True)


def test_a_preference_is_the_difference_of_the_whole_texts_likelihoods(tiny):
    model, tokenizer = load_model(str(tiny)), load_tokenizer(str(tiny))
    one = pair(rejected=" See 9 F. Supp. 2d 1, passim.")
    wholes = [tokenizer(one.prompt + text, return_tensors="pt")["input_ids"] for text in (one.chosen, one.rejected)]
    chosen, rejected = (-model(ids, labels=ids).loss.item() * (ids.shape[1] - 1) for ids in wholes)
    assert preferences(model, tokenizer, [one], Unwatched()) == [pytest.approx(chosen - rejected, abs=0.001)]


def test_only_the_start_of_the_context_is_cut():
    long = pair(prompt="Opinion of 1950.\n\none two three four")
    prompts = [
        (fit := fitted(long, len, context, most)) and fit.prompt
        for context, most in [(99, 99), (10, 99), (99, 41), (99, 36)]
    ]
    assert prompts == [long.prompt, "Opinion of 1950.\n\nthree four", "Opinion of 1950.\n\nfour", None]


def test_a_subset_has_as_much_of_each_kind_as_there_is():
    pairs = [*(pair(n) for n in range(9)), *(pair(n, jurisdiction="ua") for n in range(2))]
    assert [each.jurisdiction for each in evenly(pairs, 6)] == ["ua", "us", "ua", "us", "us", "us"]


def test_the_figures_of_known_preferences():
    pairs = [pair(0), pair(1), pair(2, strategy="anachronism"), pair(3, strategy="anachronism")]
    [whole, later, *_] = figures(pairs, [1, -1, -1, 0], {1: [2, 1, -2, 0], 2: [2, 1, 1, 2]}, beta=0.5)
    assert (whole["base_accuracy"], whole["accuracy"]["seeds"], whole["gain"]["mean"]) == (0.25, {1: 0.5, 2: 1.0}, 0.5)
    assert (later["strategy"], later["reward_accuracy"]["mean"], later["margin"]["seeds"]) == (
        "anachronism",
        0.5,
        {1: -0.25, 2: 1},
    )
    assert later["loss"]["seeds"][2] == pytest.approx(math.log(1 + math.exp(-1)))


def test_a_loop_and_a_silence_both_count_as_degenerate():
    assert [round(repetition(text), 1) for text in ("The court held for the owner.", "see the law " * 20, "")] == [
        0,
        0.9,
        1,
    ]
