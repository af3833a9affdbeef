"""Catches hallucinated legal citations in briefs and LLM answers.

The names in `__all__` are the public interface. Every module beneath is internal and may change.
"""

from citeground.answering.draft import Draft
from citeground.api import ask, check, extract
from citeground.checks.checker import Checker
from citeground.documents import read_document
from citeground.guard.events import Event
from citeground.guard.guard import Guard
from citeground.guard.guarded import Guarded
from citeground.model.authority import Case, Provenance, Provision, Treatment
from citeground.model.citation import Citation
from citeground.model.document import Document
from citeground.model.errors import CitegroundError
from citeground.model.finding import Finding, Verdict
from citeground.model.report import CheckedCitation, Report
from citeground.model.source import Answer, Query, Source
from citeground.reports import render

__all__ = [
    "Answer",
    "Case",
    "CheckedCitation",
    "Checker",
    "Citation",
    "CitegroundError",
    "Document",
    "Draft",
    "Event",
    "Finding",
    "Guard",
    "Guarded",
    "Provenance",
    "Provision",
    "Query",
    "Report",
    "Source",
    "Treatment",
    "Verdict",
    "ask",
    "check",
    "extract",
    "read_document",
    "render",
]
