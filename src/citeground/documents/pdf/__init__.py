"""PDF files: the text layer, and OCR of what it lacks."""

from citeground.documents.pdf.pages import read

__all__ = ["read"]
