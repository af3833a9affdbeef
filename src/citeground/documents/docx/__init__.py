"""Word documents: reading one, and changing it in place."""

from citeground.documents.docx.reading import read

__all__ = ["read"]
