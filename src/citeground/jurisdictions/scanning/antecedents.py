"""Point each short reference to an act at the last full citation of that act."""

from collections.abc import Callable
from dataclasses import replace

from citeground.model.citation import Citation, Form


def with_antecedents(citations: list[Citation], act_of: Callable[[str], str]) -> list[Citation]:
    """The citations in reading order. `act_of` cuts a provision's key down to its act's."""
    last_full: dict[str, int] = {}
    linked = sorted(citations, key=lambda citation: citation.start)
    for index, citation in enumerate(linked):
        act = act_of(citation.key or "")
        if citation.form is Form.FULL:
            last_full[act] = citation.start
        elif act in last_full and "?" not in act:
            linked[index] = replace(citation, antecedent=last_full[act])
    return linked
