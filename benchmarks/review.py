"""The dashboard as its events grow, the review page as its citations do, and the actions that a review takes."""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from random import Random

import httpx

import citeground
from citeground.service.database.connection import Database
from citeground.service.demo.traffic import generated
from citeground.service.monitoring.recording import record
from tests.browser import chromium_page, saving
from tests.databases import KINDS, new_location
from tests.firm import Person, hire
from tests.service.web.running import serving

_DAYS, _MODELS, _AT_ONCE, _RUNS = 90, 6, 5000, 15
_PAGES = "/monitoring?days=90", "/monitoring?days=90&by=model", "/incidents"


def milliseconds(act: Callable[[], object], runs: int = _RUNS) -> float:
    """The median."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        act()
        times.append(time.perf_counter() - start)
    return round(1000 * statistics.median(times), 1)


def dashboard(kind: str, sizes: tuple[int, int] = (100_000, 1_000_000)) -> dict[str, object]:
    """Both sizes cover the same 90 days, which the pages show whole."""
    random, now, found, held = Random(0), datetime.now(UTC), {}, 0
    with (
        tempfile.TemporaryDirectory() as folder,
        new_location(kind, Path(folder)) as location,
        closing(Database(location)) as database,
    ):
        cookies = {"citeground": hire(database)["attorney"]}
        for size in sizes:
            while held < size:
                made = (generated(random, now - random.random() * timedelta(days=_DAYS - 1)) for _ in range(_AT_ONCE))
                events = [replace(each, model=f"m{random.randrange(_MODELS)}", answer=None) for each in made]
                with database.writing() as connection:
                    held += record(connection, events)
            with serving(Path(folder), database=location) as client:
                client.cookies.update(cookies)
                found[size] = {page: _timed(client, page) for page in _PAGES}
                assert f"{size:,} queries" in client.get(_PAGES[0]).text
    return {"ms": found, "ratio": {page: round(found[sizes[1]][page] / found[sizes[0]][page], 2) for page in _PAGES}}


def _timed(client: httpx.Client, page: str) -> float:
    return milliseconds(lambda: client.get(page).raise_for_status())


def long_memo(data: Path, sizes: tuple[int, int] = (100, 1000)) -> dict[str, object]:
    """Real filings, joined and cut after that many citations. Times are as a user of Chromium waits."""
    filings = sorted((data / "eval/filings").glob("*.txt"))
    text = "\n\n".join(path.read_text(encoding="utf-8") for path in filings).replace("\f", "\n")
    ends = [citation.full_end or citation.end for citation in citeground.extract(text)]
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as server:
        with closing(Database(server.database)) as database:
            secret = hire(database)["attorney"]
        with chromium_page(server.base_url) as page:
            page.context.add_cookies([{"name": "citeground", "value": secret, "url": str(server.base_url)}])
            found = {size: _reviewed(page, Person(server, secret), text[: ends[size - 1] + 1]) for size in sizes}
    small, large = (found[size]["ms"] for size in sizes)
    return {**found, "ratio": {name: round(large[name] / small[name], 1) for name in small}}


def _reviewed(page, attorney: Person, text: str) -> dict:
    start, memo = time.perf_counter(), attorney.paste(text)
    while "checking" in attorney.state(memo):
        time.sleep(0.05)
    times = {"check": round(1000 * (time.perf_counter() - start))}
    times["open"] = milliseconds(lambda: page.goto(memo), 5)
    flags = cycle(page.evaluate("[...document.querySelectorAll('.cite.open')].map((each) => each.id.slice(1))"))
    flags = islice(flags, 1, None)

    def painted(condition: str) -> None:
        page.wait_for_function(f"() => document.querySelector({json.dumps(condition)})")
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def step() -> None:
        page.keyboard.press("j")
        painted(f".item[data-item='{next(flags)}']")

    def decide() -> None:
        page.evaluate("""() => {
            document.querySelector("#panel").firstElementChild.id = "old";
            const form = document.querySelector("#decision");
            [form.elements.decision.value, form.elements.reason.value] = ["confirmed", "Read it."];
            form.requestSubmit();
        }""")
        painted(".item:not(#old)")

    times |= {"step": milliseconds(step), "decide": milliseconds(decide)}
    attorney.client.get(f"{memo}/export").raise_for_status()
    times["export"] = milliseconds(lambda: attorney.client.get(f"{memo}/export").raise_for_status(), 3)
    return {"characters": len(text), "citations": page.locator(".cite").count(), "ms": times}


def actions(data: Path) -> dict[str, object]:
    """From the list of memos to a real brief's certificate. Each click, key and filled field is one action."""
    brief = data / "eval/rosario/rosario_brief.pdf"
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as server:
        with closing(Database(server.database)) as database:
            secret = hire(database)["attorney"]
        with chromium_page(server.base_url) as page:
            page.context.add_cookies([{"name": "citeground", "value": secret, "url": str(server.base_url)}])
            return {way: _actions(page, brief, way) for way in ("each ticked", "all ticked at once", "one by one")}


def _actions(page, brief: Path, way: str) -> dict[str, int]:
    """Whatever is wrong or suspect gets a decision and a reason of its own. The `way` is that of the rest."""
    count = 0

    def do(act: Callable[..., object], *arguments: object) -> None:
        nonlocal count
        count += 1
        act(*arguments)

    page.goto("/")
    do(page.click, "text=New memo")
    do(page.set_input_files, "[name=file]", brief)
    do(page.click, "text=Check the citations")
    page.wait_for_selector("#document")
    found = {name: page.locator(css).count() for name, css in (("to decide", ".cite.open"), ("sections", ".sign-off"))}
    alone = page.locator(".cite.open" if way == "one by one" else ".cite.open:not(.unchecked)")
    while alone.count():
        if not alone.first.get_attribute("aria-current"):
            do(alone.first.click)
        page.wait_for_selector(f".item[data-item='{alone.first.get_attribute('id')[1:]}']")
        do(page.keyboard.press, "c")
        do(page.fill, "[name=reason]:focus", "Read it.")
        do(saving, page, lambda: page.keyboard.press("Enter"))
    if way != "one by one":
        do(page.click, "text=Decide several together")
        page.wait_for_selector("#tick-unchecked")
        for each in page.locator("[name=items]" if way == "each ticked" else "#tick-unchecked").all():
            do(each.click)
        do(page.check, "[value=confirmed]")
        do(page.fill, "[name=reason]", "Read each of them.")
        do(page.keyboard.press, "Enter")
        page.wait_for_selector("#document")
    while page.locator("button.sign").count():
        do(saving, page, page.locator("button.sign").first.click)
    do(page.check, "[name=attests]")
    do(saving, page, lambda: page.click("text=Mark as reviewed"))
    page.wait_for_selector(".step.reviewed")
    return found | {"actions": count}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.review", description=__doc__)
    of_data = {"memo": long_memo, "actions": actions}
    parser.add_argument("data", type=Path, help="the folder of real data sets")
    parser.add_argument(
        "names", nargs="+", choices=[*of_data, *KINDS], help="postgresql needs CITEGROUND_TEST_POSTGRES"
    )
    arguments = parser.parse_args()
    for name in arguments.names:
        print(json.dumps({name: of_data[name](arguments.data) if name in of_data else dashboard(name)}), flush=True)


if __name__ == "__main__":
    main()
