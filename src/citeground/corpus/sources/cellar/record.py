"""What Cellar's catalogue says of an act: its title, its dates, and what has changed it."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Any

_QUERY = """\
PREFIX cdm: <http://publications.europa.eu/ontology/cdm#>
PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
SELECT DISTINCT ?fact ?value ?since WHERE {
  ?act cdm:resource_legal_id_celex "%s"^^xsd:string .
  { ?act cdm:resource_legal_id_celex ?value . BIND("celex" AS ?fact) }
  UNION { ?act cdm:resource_legal_date_entry-into-force ?value . BIND("start" AS ?fact) }
  UNION { ?act cdm:resource_legal_date_end-of-validity ?value . BIND("end" AS ?fact) }
  UNION { ?act cdm:resource_legal_in-force ?value . BIND("in force" AS ?fact) }
  UNION {
    ?english cdm:expression_belongs_to_work ?act ; cdm:expression_title ?value ;
      cdm:expression_uses_language <http://publications.europa.eu/resource/authority/language/ENG> .
    BIND("title" AS ?fact)
  }
  UNION {
    ?other cdm:act_consolidated_based_on_resource_legal ?act ; cdm:resource_legal_id_celex ?value .
    BIND("consolidation" AS ?fact)
  }
  UNION {
    ?other cdm:resource_legal_repeals_resource_legal ?act ; cdm:resource_legal_id_celex ?value .
    BIND("repeal" AS ?fact)
  }
  UNION {
    ?other cdm:resource_legal_amends_resource_legal ?act ; cdm:resource_legal_id_celex ?value .
    OPTIONAL { ?other cdm:resource_legal_date_entry-into-force ?since }
    BIND("amendment" AS ?fact)
  }
}"""
_CONSOLIDATION = re.compile(r"0[0-9A-Z()]{9,14}-(?P<day>[0-9]{8})")  # 02002L0058-20091219
_FIRST_TREATY = 1951


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    celex: str
    title: str | None
    start: date | None
    last_day: date | None
    repeals: tuple[str, ...]
    amendments: dict[str, date | None]
    """Each amending act, with its entry into force."""
    consolidations: dict[date, str]
    """Each consolidated text, by the day from which it applies."""


def query(celex: str) -> str:
    return _QUERY % celex


def read_record(celex: str, results: Any) -> Record | None:
    """From SPARQL's JSON. None if Cellar has no such act."""
    facts: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    for row in results["results"]["bindings"]:
        days = facts[row["fact"]["value"]].setdefault(row["value"]["value"], [])
        days += [row["since"]["value"]] if "since" in row else []
    if not facts:
        return None
    # An act that is still in force has an end date too, if one of its provisions has lapsed.
    has_ended = bool(facts["in force"]) and facts["in force"].keys() <= {"0", "false"}
    consolidations = filter(None, map(_CONSOLIDATION.fullmatch, facts["consolidation"]))
    return Record(
        celex=celex,
        title=" ".join(min(facts["title"]).split()) if facts["title"] else None,
        start=_entry_into_force(list(facts["start"])),
        last_day=_day(max(facts["end"])) if has_ended and facts["end"] else None,
        repeals=tuple(sorted(facts["repeal"])),
        amendments={amendment: _entry_into_force(days) for amendment, days in facts["amendment"].items()},
        consolidations={date.fromisoformat(found["day"]): found[0] for found in consolidations},
    )


def _entry_into_force(days: list[str]) -> date | None:
    """The later dates are those from which it applies."""
    return _day(min(days)) if days else None


def _day(written: str) -> date | None:
    """Years such as 1001 and 9999 stand for "not known" and "never"."""
    day = date.fromisoformat(written[:10])
    return day if _FIRST_TREATY <= day.year < date.max.year else None
