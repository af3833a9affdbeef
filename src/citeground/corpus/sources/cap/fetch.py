"""Download the table of every volume in advance."""

from collections.abc import Sequence
from functools import partial

from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sources.cap.client import CapVolumes
from citeground.corpus.sources.cap.flaws import PUERTO_RICO
from citeground.corpus.sources.cap.site import Site, concurrently
from citeground.corpus.sync.consulting import consult, unanswered
from citeground.corpus.sync.fetching import Download
from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.us.reporters import edition_written_as
from citeground.model.errors import CitegroundError, SourceError
from citeground.model.progress import Progress

_SAMPLE = 24


def download(folder: CorpusFolder, reporters: Sequence[str] = ()) -> Download:
    """Of the reporters with these abbreviations, or of all. The size is that of a sample of volumes, scaled up."""
    site = Site()
    source = CapVolumes(site)
    try:
        missing = unanswered(source, _collections(site, reporters), folder)
        sample = missing[:: max(1, len(missing) // _SAMPLE)]
        size = sum(concurrently(partial(_size, site), sample)) * len(missing) // max(1, len(sample))
    except (ValueError, LookupError, TypeError) as error:
        raise SourceError(f"{site.publisher.title}: its lists of volumes are not in the form expected") from error

    def run(progress: Progress) -> None:
        progress.begin("volumes", len(missing))
        for volume, cause in consult(source, missing, folder, lambda: progress.advance(1)).items():
            progress.reject(volume.removeprefix("us:"), cause)

    title = f"Caselaw Access Project, {len(missing):,} volume{'s' * (len(missing) != 1)}"
    return Download(title=title, size=size, is_estimate=len(sample) < len(missing), run=run)


def _collections(site: Site, reporters: Sequence[str]) -> list[str]:
    held = site.reporters()
    if not held:
        raise SourceError(f"{site.publisher.title}: there is no list of reporters at {site.publisher.url}")
    names = []
    for written in reporters:
        edition = edition_written_as(written)
        if not edition or edition.name not in held or squash(written) == squash(PUERTO_RICO):
            raise CitegroundError(f"{site.publisher.title} has no reporter “{written}”")
        names.append(edition.name)
    return [
        f"us:{number} {edition}"
        for edition in names or held
        for number in site.volumes(edition) or ()
        if number.isdecimal()
    ]


def _size(site: Site, collection: str) -> int:
    paths = (f"{folder.path}/CasesMetadata.json" for folder in site.folders(collection))
    # Asked for compressed, a server may not state the size.
    heads = (site.publisher.request("HEAD", path, headers={"Accept-Encoding": "identity"}) for path in paths)
    return sum(int(head.headers.get("Content-Length", 0)) for head in heads if head)
