"""Import acts saved from the Rada: any edition, from either site, under any file name."""

import email
import email.policy
import gzip
import zlib
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from citeground.corpus.sources.rada.edition import act_on_page, read_edition
from citeground.corpus.sources.rada.imprint import day_in_name, number_in_name
from citeground.corpus.sources.rada.page import RadaAct, read_rada_html
from citeground.corpus.sources.rada.shelf import Shelf
from citeground.corpus.store.writer import Part
from citeground.corpus.sync.importing import ImportRun, files_in
from citeground.documents.decoding import decode
from citeground.model.errors import CorpusError, DocumentError


def parts(paths: Sequence[Path], run: ImportRun) -> Iterator[Part]:
    """A page that cannot be used is rejected whole."""
    found = files_in(paths, "*.htm", "*.html", "*.htm.gz", "*.html.gz", "*.mht", "*.mhtml")
    # A browser saves a page's frames and scripts in a folder beside it.
    files = [file for file in found if file in paths or not file.parent.name.endswith("_files")]
    shelves: dict[str, Shelf] = {}
    for file in files:
        try:
            page = _read(file, run.as_of)
            edition = read_edition(page)
        except CorpusError as error:
            if len(files) == 1:
                raise CorpusError(f"{file}: {error}") from error
            run.reject(str(file), str(error))
        else:
            if (act := edition.id.act) not in shelves:
                shelves[act] = Shelf(run.store, act)
            yield shelves[act].add(edition, act_on_page(page, edition.id, date.today()))
        run.advance(file.stat().st_size)
    if not shelves:
        raise CorpusError("no file is a whole act from the Rada; nothing was imported")
    for shelf in shelves.values():
        yield from shelf.changes()


def _read(file: Path, as_of: date | None) -> RadaAct:
    try:
        html = decode(_unpacked(file.read_bytes()), file.name)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise CorpusError("the compressed file is cut off or damaged") from error
    except DocumentError as error:
        raise CorpusError("not a web page; save the act as HTML") from error
    return read_rada_html(html, number_in_name(file.name), day_in_name(file.name) or as_of)


def _unpacked(data: bytes) -> bytes:
    if data.startswith(b"\x1f\x8b"):
        return gzip.decompress(data)
    if b"multipart/related" in data[:2000]:  # A browser's "web page, single file".
        page = email.message_from_bytes(data, policy=email.policy.default).get_body(("html",))
        if page and isinstance(content := page.get_payload(decode=True), bytes):
            return content
    return data
