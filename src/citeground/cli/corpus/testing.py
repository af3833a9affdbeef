"""`citeground corpus test-sources`."""

import json

import click

from citeground.cli import options
from citeground.cli.output import write_result


@click.command("test-sources")
@options.text_or_json
def test_sources_command(format: str) -> int:
    """Ask each publisher that --online uses for an authority that is known to exist, and say which of them work.

    Nothing of yours is sent, and nothing is kept. Exits 1 when any does not work.

    \b
    Example:
      citeground corpus test-sources
    """
    from citeground.corpus.sources.registry import online_sources
    from citeground.corpus.sync.consulting import fault_of, known_to, title_of

    results = []
    for source in filter(known_to, online_sources()):
        title, labels, fault = title_of(source), [known.label for known in known_to(source)], fault_of(source)
        results.append({"source": source.name, "title": title, "asked_for": labels, "works": not fault, "cause": fault})
        if format != "json":
            write_result(f"FAILS  {fault}\n" if fault else f"works  {title}: it has {' and '.join(labels)}\n", None)
    working = sum(bool(result["works"]) for result in results)
    summary = f"{working} of {len(results)} sources work.\n"
    write_result(
        json.dumps({"sources": results}, indent=2, ensure_ascii=False) + "\n" if format == "json" else summary, None
    )
    return int(working < len(results))
