"""Bytes to `Document`: text, page map and footnotes. One file per format."""

from citeground.documents.formats import SUFFIXES
from citeground.documents.reading import read_bytes, read_document

__all__ = ["SUFFIXES", "read_bytes", "read_document"]
