"""Import CourtListener's bulk CSV files."""

from citeground.corpus.sources.courtlistener.bulk.importer import parts

__all__ = ["parts"]
