"""Write down what the citeground on the path does, with the clock fixed.

It runs against any commit since the first release, so it uses the public interface alone.
"""

import contextlib
import io
import json
import lzma
import os
import re
import runpy
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, date, datetime, timedelta
from functools import cache
from pathlib import Path

import httpx
import time_machine

import citeground

NOW = datetime(2026, 12, 1, 12, tzinfo=UTC)
DATA, EXAMPLES, OUTPUT = (Path(each) for each in sys.argv[1:4])
Records = Iterator[tuple[str, str]]


def rows(name: str) -> list[dict]:
    content = (DATA / name).read_bytes()
    return [json.loads(line) for line in (lzma.decompress(content) if name.endswith(".xz") else content).splitlines()]


def command(*arguments: object) -> str:
    said = io.StringIO()
    sys.argv = ["citeground", *map(str, arguments)]
    with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        try:
            runpy.run_module("citeground", run_name="__main__")
        except SystemExit as stop:
            print(f"exit status {stop.code}")
    return said.getvalue()


@cache
def with_texts() -> str:
    """A corpus of opinions, a whole volume, and Ukrainian and US statutes."""
    inputs = [("jsonl", "us/opinions/modern.jsonl.xz"), ("rada", "ua/rada_html"), ("cap", "native/cap/alaska-1.zip")]
    for kind, name in [*inputs, ("uslm", "native/uslm/usc01_uslm2.xml.gz")]:
        command("corpus", "import", kind, DATA / name, "--corpus", "texts")
    command("corpus", "import", "jsonl", EXAMPLES / "opinions.jsonl", "--corpus", "texts")
    return "texts"


@cache
def checker(has_texts: bool) -> citeground.Checker:
    return citeground.Checker(corpus=with_texts() if has_texts else None)


def checked(text: str, has_texts: bool, day: str | None = None, forum: str | None = None) -> str:
    report = checker(has_texts).check(text, as_of=date.fromisoformat(day) if day else None, forum=forum)
    return citeground.render(report, "json") + citeground.render(report, "text")


def briefs() -> dict[str, str]:
    folders = ("filings", "sanctioned", "mata", "rosario", "llm_answers")
    paths = (path for folder in folders for path in sorted((DATA / "eval" / folder).iterdir()))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths if path.suffix in (".txt", ".md")}


def examples() -> Records:
    for format in "text", "json", "csv", "html":
        for name, options in ("plain", []), ("texts", ["--corpus", with_texts(), "--forum", "S.D.N.Y."]):
            yield f"{name}-{format}", command("check", *sorted(EXAMPLES.glob("*.md")), "--format", format, *options)
    yield "scan", command("check", DATA / "eval/mata/mata_ecf21_affirmation.pdf", "--format", "json")


def filings() -> Records:
    for name, text in briefs().items():
        yield name, checked(text, False)
        yield f"{name}-texts", checked(text, True)


def opinions() -> Records:
    for number, row in enumerate(rows("us/opinions/modern.jsonl.xz")[::25]):
        yield f"us-{number}", checked(row["text"][:40_000], True, forum="9th Cir.")
    for number, row in enumerate(rows("ua/decisions.jsonl.xz")[::2]):
        yield f"ua-{number}", checked(row["text"], number % 2 == 1, row["date"])


def citations() -> Records:
    for name in "real", "fakes":
        yield name, "".join(checked(row["citation"], False) for row in rows(f"eval/existence/{name}.jsonl"))
    yield "hard", "".join(checked(row["input"], False) for row in rows("eval/hard_cases.jsonl"))
    faults = rows("eval/faults.jsonl")
    yield "faults", "".join(checked(r["text"], "corpus" in r, r.get("as_of"), r.get("forum")) for r in faults)


def guarded(result: citeground.Guarded) -> str:
    objections = [(o.action, o.start, o.end, o.key, o.finding.rule, o.finding.message) for o in result.objections]
    return json.dumps([result.blocked, result.requires_review, result.text, objections], ensure_ascii=False, indent=1)


def guard() -> Records:
    answers = [(row["text"], row.get("sources")) for row in rows("eval/faults.jsonl")]
    answers += [(row["response"][:2500], None) for row in rows("ua/llm_answers.jsonl.xz")[::20]]
    answers += [(path.read_text(encoding="utf-8")[:3500], None) for path in sorted(DATA.glob("eval/llm_answers/*.md"))]
    answers += [(path.read_text(encoding="utf-8"), None) for path in sorted(EXAMPLES.glob("*.md"))]
    for policy in "strict", "advisory":
        whole, streamed, own = [], [], citeground.Guard(policy, checker=checker(True))
        for text, sources in answers:
            try:
                whole.append(guarded(own.check_output(text, sources=sources)))
                stream = own.stream((text[at : at + 40] for at in range(0, len(text), 40)), sources=sources)
                streamed += [json.dumps(list(stream), ensure_ascii=False, indent=1), guarded(stream.result)]
            except citeground.CitegroundError as error:
                whole.append(str(error))
        yield policy, "\n".join(whole)
        yield f"{policy}-streamed", "\n".join(streamed)


class Listener:
    """A source that notes all that it is told. It knows nothing, and fails on every third question."""

    name, lifetime = "listener", timedelta(0)

    def __init__(self) -> None:
        self.told: list[str] = []

    def question(self, query: citeground.Query) -> str:
        self.told.append(json.dumps(asdict(query), ensure_ascii=False, default=str))
        return query.key

    def answer(self, questions: list[str]) -> list[citeground.Answer]:
        return [citeground.Answer(each, failure=None if at % 3 else "it is down") for at, each in enumerate(questions)]


def queries() -> Records:
    texts = briefs() | {path.stem: path.read_text(encoding="utf-8") for path in EXAMPLES.glob("*.md")}
    for name, text in sorted(texts.items())[::3]:
        listener = Listener()
        report = citeground.Checker(corpus=with_texts(), sources=[listener]).check(text)
        yield name, "\n".join([*listener.told, citeground.render(report, "json")])
    Path(with_texts(), f"{Listener.name}.sqlite").unlink()


def searches() -> Records:
    questions = ["позовна давність", "господарське зобов'язання", "summary judgment burden", "right to abortion"]
    options = ["--corpus", with_texts(), "--format", "json"]
    yield "hits", "".join(command("search", each, *options) for each in questions)


def helps(*path: str) -> Records:
    yield "-".join(["help", *path]), (said := command(*path, "--help"))
    lists = re.findall(r"(?m)^(?:Commands|To [a-z ]+|For [a-z]+):\n((?:  .*\n)+)", said)
    for name in re.findall(r"(?m)^  ([a-z-]+) ", "".join(lists)):
        yield from helps(*path, name)
    if not path:
        yield from helps("eval", "run")


def openapi() -> Records:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    serve = [sys.executable, "-m", "citeground", "serve", "--port", str(port), "--database", "service.db"]
    with subprocess.Popen(serve, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(600):
                with contextlib.suppress(httpx.TransportError):
                    described = httpx.get(f"http://127.0.0.1:{port}/openapi.json", trust_env=False).json()
                    yield "openapi", json.dumps(described, ensure_ascii=False, indent=1, sort_keys=True)
                    return
                time.sleep(0.1)
            raise TimeoutError("the service did not start")
        finally:
            server.terminate()


PARTS = {
    part.__name__: part for part in (examples, filings, opinions, citations, guard, searches, queries, helps, openapi)
}


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as work, contextlib.chdir(work), time_machine.travel(NOW, tick=False):
        os.environ["XDG_DATA_HOME"] = work
        for part in names or PARTS:
            (OUTPUT / part).mkdir(parents=True)
            for name, said in PARTS[part]():
                (OUTPUT / part / f"{name}.txt").write_text(said.replace(work, "WORK"), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[4:])
