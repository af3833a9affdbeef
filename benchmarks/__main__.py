"""Run the measurements, and print each one's figures as a line of JSON."""

import argparse
import json
import logging
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from benchmarks import (
    asking,
    chat_answers,
    companions,
    constraint,
    downloads,
    extraction,
    faulty_briefs,
    graph_accuracy,
    grounding,
    guard_speed,
    held_out,
    hostile,
    marked_docx,
    marked_pdfs,
    online,
    peer,
    quotations,
    rada_links,
    relevance,
    retrieval,
    speed,
    subsections,
    support,
    support_calibration,
    treatment,
    verdicts,
)

MEASURES: dict[str, Callable[[Path], Mapping[str, object]]] = {
    "us-passages": extraction.us_passages,
    "ua-passages": extraction.ua_passages,
    "us-held-out": held_out.us_passages,
    "us-peer": peer.beside_eyecite,
    "us-short-forms": held_out.us_short_forms,
    "ua-held-out": held_out.ua_passages,
    "uk-held-out": held_out.uk_passages,
    "eu-held-out": held_out.eu_passages,
    "rada-links": rada_links.measure,
    "real": verdicts.real,
    "fakes": verdicts.fakes,
    "filings": verdicts.filings,
    "ua-decisions": verdicts.ua_decisions,
    "planted": verdicts.planted,
    "companions": companions.held_out,
    "subsections": subsections.flags,
    "whole-volume": online.whole_volume,
    "recorded": online.recorded,
    "overruling-sentences": treatment.sentences,
    "overruled-pairs": treatment.pairs,
    "citator": treatment.citator,
    "case-quotations": quotations.of_cases,
    "ua-statute-quotations": quotations.of_ukrainian_statutes,
    "us-statute-quotations": quotations.of_us_statutes,
    "downloads": downloads.matching,
    "downloads-as-a-table": downloads.beside_a_table,
    "downloads-speed": downloads.cost,
    "marked-docx": marked_docx.measure,
    "rosario": faulty_briefs.rosario,
    "sanctioned": faulty_briefs.sanctioned,
    "support": support.labelled_claims,
    "support-calibration": support_calibration.calibration,
    "graph-edges": graph_accuracy.supreme_court_edges,
    "heading-dates": graph_accuracy.heading_dates,
    "real-answers": grounding.real_answers,
    "ua-retrieval": retrieval.of_ukrainian_decisions,
    "us-retrieval": retrieval.of_us_opinions,
    "us-retrieval-all": retrieval.of_all_us_opinions,
    "ua-relevance": relevance.of_ukrainian_decisions,
    "us-relevance": relevance.of_us_opinions,
    "refusals": asking.refusals,
    "lay-questions": asking.lay_questions,
    "scripted": asking.scripted,
    "marked-pdfs": marked_pdfs.measure,
    "chat-answers": chat_answers.measure,
    "constraint-speed": constraint.cost,
    "constraint-reach": constraint.reach,
    "guard-speed": guard_speed.cost,
    "quotation-speed": speed.quotations,
    "speed": speed.throughput,
    "start-up": speed.start_up,
    "hostile": hostile.growth,
    "hostile-check": hostile.growth_of_a_check,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real data sets")
    parser.add_argument("names", nargs="*", metavar="name", help=f"any of {', '.join(MEASURES)} (default: all)")
    parser.add_argument("--misses", action="store_true", help="also print what went wrong")
    parser.add_argument(
        "--recording", type=Path, metavar="FOLDER", help="measure `support` by the LLM judge, recorded here"
    )
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.names) - set(MEASURES):
        parser.error(f"no such measurement: {', '.join(sorted(unknown))}")
    if arguments.recording:
        MEASURES["support"] = partial(support.recorded_llm, folder=arguments.recording)
    logging.basicConfig(format="  %(message)s", level=logging.ERROR)
    logging.getLogger("benchmarks").setLevel(logging.INFO if arguments.misses else logging.ERROR)
    for name in arguments.names or MEASURES:
        print(json.dumps({name: MEASURES[name](arguments.data)}, ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main()
