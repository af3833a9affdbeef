"""An answer that has been checked, with its sentences."""

from functools import cached_property

from citeground.claims.prose import Prose
from citeground.model.report import Report


class CheckedAnswer:
    def __init__(self, report: Report) -> None:
        [self.document] = report.documents
        self.text, self.citations = self.document.document.text, self.document.citations

    @cached_property
    def prose(self) -> Prose:
        return Prose(self.text, self.citations)
