"""Import titles of the US Code from the Law Revision Counsel's USLM XML."""

from citeground.corpus.sources.uslm.importer import parts

__all__ = ["parts"]
