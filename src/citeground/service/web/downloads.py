"""Send an export as a file."""

from urllib.parse import quote

from fastapi import Response

from citeground.service.review.export import Export

PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}


def download(export: Export) -> Response:
    """A page is shown, to be printed. Anything else is saved."""
    way = "inline" if export.media_type.startswith("text/html") else "attachment"
    named = {"Content-Disposition": f"{way}; filename*=UTF-8''{quote(export.name, safe='')}"}
    policy = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"}
    return Response(export.content, media_type=export.media_type, headers=PRIVATE | named | policy)
