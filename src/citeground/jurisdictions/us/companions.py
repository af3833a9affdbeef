"""The names of cases that were decided together."""

import re
from itertools import pairwise

_TOGETHER = re.compile(r"^\W*Together with\b.*", re.MULTILINE)
# No. 2, Briggs et al. v. Elliott et al., on appeal from
_NUMBERED_CASE = re.compile(r"Nos?\. ?[0-9][-0-9A-Za-z]*+(?:, Misc\.)?,? ([^;]{3,160}? v\. [^,;]{2,120})")
_VERSUS = re.compile(r"\s(?:vs?|VS)\.?\s")
_MOST_CAPTIONS = 12


def decided_together(text: str) -> list[str]:
    """Those in the note that the United States Reports put under a caption."""
    return [name for note in _TOGETHER.findall(text) for name in _NUMBERED_CASE.findall(note)]


def captions_in(full_caption: str) -> list[str]:
    """One for each "v.". Nothing shows where a case's last party ends, so the words between two go to both."""
    sides = _VERSUS.split(full_caption)[: _MOST_CAPTIONS + 1]
    return [f"{one} v. {other}" for one, other in pairwise(sides)] or [full_caption]
