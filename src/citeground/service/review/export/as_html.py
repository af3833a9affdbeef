"""One page to print, which needs no network and runs no script."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from citeground.service.review.export.paper import Paper


def as_html(paper: Paper) -> bytes:
    return _template().render(paper=paper).encode()


@cache
def _template() -> Template:
    loader = PackageLoader("citeground.service.review.export", ".")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined).get_template("paper.html")
