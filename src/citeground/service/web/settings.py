"""The options of `serve`, in a form that can be handed to a worker."""

import json
from dataclasses import asdict, dataclass
from typing import Self

from citeground.guard.policy import PRESETS

SETTINGS = "CITEGROUND_WORKER_SETTINGS"
"""Internal: how a worker, which is a new process, learns the command's options."""
SHARED_METRICS = "PROMETHEUS_MULTIPROC_DIR"


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    corpus: str | None = None
    graph: str | None = None
    database: str | None = None
    online: bool = False
    policies: tuple[str, ...] = PRESETS
    """The first is the default."""
    events: str | None = None
    largest_body: int = 25_000_000
    monitoring: str | None = None
    demo_password: str | None = None
    """Set only in a demo, where every page says that it is one."""

    def written(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def read(cls, written: str) -> Self:
        fields = json.loads(written)
        return cls(**fields | {"policies": tuple(fields["policies"])})
