"""Build the manual as a site: sphinx-build -W -c docs . build/site

Its sources are laid out as the repository is, so the same links work in both, and the README is the front page.
"""

import re
import shutil
from pathlib import Path
from typing import Any

project = html_title = "citeground"
root_doc = "README"
include_patterns = ["*.md", "docs/**.md"]
exclude_patterns = [".*", "build"]
extensions = ["myst_parser"]
myst_enable_extensions = ["html_image"]
myst_heading_anchors = 4
html_theme = "furo"
html_show_copyright = html_copy_source = False

_ROW_OF_PAGES = re.compile(r"^\|(?: \*\*(.+?)\*\*)? \| \[.+?\]\((docs/.+?)\.md\) \|", re.MULTILINE)


def _add_contents(_app: Any, name: str, source: list[str]) -> None:
    """The README's table of pages is the site's menu, so a page that the table lacks fails the build."""
    if name != root_doc:
        return
    groups: dict[str, list[str]] = {}
    for caption, page in _ROW_OF_PAGES.findall(source[0].partition("## Documentation")[2]):
        groups.setdefault(caption or [*groups][-1], []).append(page)
    groups["the project"] = ["CHANGELOG", "CONTRIBUTING", "SECURITY"]
    for caption, pages in groups.items():
        source[0] += "\n".join(["", "```{toctree}", ":hidden:", f":caption: {caption}", *pages, "```", ""])


def _add_front_page(app: Any, error: Exception | None) -> None:
    if not error:
        shutil.copy(Path(app.outdir, f"{root_doc}.html"), Path(app.outdir, "index.html"))


def setup(app: Any) -> None:
    app.connect("source-read", _add_contents)
    app.connect("build-finished", _add_front_page)
