"""One open tab, and the slow work that it waits for."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from uuid import uuid4

from knn_lab.work import jobs
from knn_lab.work.turns import Task


@dataclass(eq=False)
class Visitor:
    token: str = field(default_factory=lambda: uuid4().hex)  # its browser's; all tabs share it
    key: str = ""  # what it offers as the teacher's
    address: str = ""  # at which it has reached the app
    jobs: dict[Hashable, Task] = field(default_factory=dict)

    def wait_only_for(self, wanted: set[Hashable]) -> None:
        for key in set(self.jobs) - wanted:
            del self.jobs[key]
            jobs.leave(self, key)
