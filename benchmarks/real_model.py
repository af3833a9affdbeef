"""What the model that the environment names cites on the held-out US questions: by itself, and through `ask`."""

import argparse
import json
import tempfile
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from benchmarks import asking
from citeground import Checker, Guard, Guarded, ask
from citeground.llm.client import Chat
from citeground.llm.conversation import Message

_TOKENS, _SOURCES = 200, 2
_BY_ITSELF = "Answer the legal question briefly. Cite the case that decides it, with its reporter citation and year."


def _tally(guarded: Guarded) -> Counter[str]:
    verdicts = [citation.verdict.value for citation in guarded.report.citations]
    answers = {
        "answers": 1,
        "answers that cite": bool(verdicts),
        "answers with an unverified citation": set(verdicts) - {"verified"} != set(),
        "answers that cite and pass strict": bool(verdicts) and not guarded.blocked,
    }
    return Counter({name: int(count) for name, count in answers.items()}) + Counter(verdicts)


def rates(data: Path) -> Mapping[str, object]:
    chat, alone, grounded, outcomes = Chat(), Counter[str](), Counter[str](), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        (policy := Path(folder, "short.toml")).write_text(f"[ask]\nmax-tokens = {_TOKENS}\nrepairs = 1")
        guard = Guard(policy, checker=Checker(corpus=asking.library(data).name))
    for question in (q.words for q in asking.questions(1) if q.is_answerable and q.country == "us"):
        text = chat.complete([Message("system", _BY_ITSELF), Message("user", question)], max_tokens=_TOKENS).text
        alone += _tally(guard.check_output(text, as_of=asking.AS_OF))
        draft = ask(question, guard=guard, jurisdiction="us", as_of=asking.AS_OF, limit=_SOURCES)
        outcomes[draft.status] += 1
        if draft.guarded:
            grounded += _tally(draft.guarded)
            outcomes.update({each.finding.rule for each in draft.guarded.objections if each.action == "block"})
        print(json.dumps([question, text, draft.status, draft.guarded and draft.guarded.original]), flush=True)
    return {"by itself": alone, "grounded": grounded, "ask": outcomes}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.real_model", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real data sets")
    print(json.dumps(rates(parser.parse_args().data)))
