"""Regular expressions that are compiled when first used.

Each Cyrillic character class costs `re` a fraction of a millisecond, and a short text needs few of them.
"""

import re
from typing import cast


class _Deferred:
    def __init__(self, source: str, flags: int) -> None:
        self._source = source
        self._flags = flags

    def __getattr__(self, name: str) -> object:
        # Kept on the instance, so that later calls go straight to the compiled pattern.
        method = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, method)
        return method


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    return cast(re.Pattern[str], _Deferred(source, flags))
