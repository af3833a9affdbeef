"""Catches hallucinated legal citations in briefs and LLM answers.

The names in `__all__` are the public interface. Every module beneath is internal and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from citeground.api import ask, check, extract
from citeground.checks.checker import Checker
from citeground.documents import read_document
from citeground.model.authority import Case, Provenance, Provision
from citeground.model.citation import Citation
from citeground.model.document import Document
from citeground.model.errors import CitegroundError
from citeground.model.finding import Finding, Verdict
from citeground.model.history import Treatment
from citeground.model.report import CheckedCitation, Report
from citeground.model.source import Answer, Query, Source
from citeground.reports import render, render_file

if TYPE_CHECKING:
    from citeground.answering.draft import Draft
    from citeground.constraint.processor import Constraint
    from citeground.guard.events import Event
    from citeground.guard.guard import Guard
    from citeground.guard.guarded import Guarded
    from citeground.training.reward import Reward

__all__ = [
    "Answer",
    "Case",
    "CheckedCitation",
    "Checker",
    "Citation",
    "CitegroundError",
    "Constraint",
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
    "Reward",
    "Source",
    "Treatment",
    "Verdict",
    "ask",
    "check",
    "extract",
    "read_document",
    "render",
    "render_file",
]
_LOADED_ON_USE = {
    "Constraint": "constraint.processor",
    "Draft": "answering.draft",
    "Event": "guard.events",
    "Guard": "guard.guard",
    "Guarded": "guard.guarded",
    "Reward": "training.reward",
}


def __getattr__(name: str) -> object:
    """A plain check starts sooner without the guard."""
    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LOADED_ON_USE[name]}"), name)
