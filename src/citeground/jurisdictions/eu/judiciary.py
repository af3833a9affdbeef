"""The Union's courts, as the core sees them. Their captions are not read."""

import tomllib
from pathlib import Path

from citeground.jurisdictions.country import Judiciary
from citeground.jurisdictions.eu.addresses import court_name
from citeground.model.forum import BindingForce, Forum, Precedent, binding, persuasive
from citeground.model.language import phrase

_TABLE = tomllib.loads(Path(__file__).with_name("hierarchy.toml").read_text(encoding="utf-8"))


def _named(name: str) -> list[Forum]:
    return [
        Forum(jurisdiction="eu", name="the European Union")
        if court == "union"
        else Forum(jurisdiction="eu", name=court_name(court), court=court)
        for court, names in _TABLE["names"].items()
        if name.lower().removeprefix("the ") in names
    ]


def _weigh(precedent: Precedent, _forum: Forum) -> BindingForce:
    if precedent.court == "cjeu":
        return binding(phrase("the Court of Justice settles the meaning of EU law"))
    return persuasive(phrase("only the Court of Justice settles the meaning of EU law"), is_sure=False)


JUDICIARY = Judiciary(
    named=_named,
    in_caption=lambda _head: None,
    weigh=_weigh,
    law_names="|".join(_TABLE["law"]),
    mentions="|".join(_TABLE["mention"]),
)
