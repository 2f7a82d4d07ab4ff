"""The two versions that `beside` compares, each as a server to start, watch and visit."""

import asyncio
import io
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from benchmarks.students import Client, ReleaseStudent, Student
from tests.browser.server import ROOT, App, running_app

RELEASE = "a31ab7e"


class Figure(NamedTuple):
    work: str
    value: float
    unit: str
    note: str = ""
    comparable: bool = True  # not where the work was cut short


@dataclass
class Server:
    app: App
    client: type[Client]

    def visit(self, lesson: str, **link: str) -> Any:
        return self.client.visit(self.app.port, lesson, **link)

    def processes(self) -> list[psutil.Process]:
        own = psutil.Process(self.app.process.pid)
        return [own, *own.children(recursive=True)]

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:4]) for process in self.processes())

    def gigabytes(self) -> float:
        return sum(process.memory_info().rss for process in self.processes()) / 1e9

    async def rest(self) -> None:
        """Before CPU is counted, so that the work of starting is not charged to a student."""
        end, before = time.monotonic() + 20, -1.0
        while (now := self.cpu_seconds()) - before > 0.05 and time.monotonic() < end:
            before = now
            await asyncio.sleep(0.5)


@dataclass
class Version:
    folder: Path
    client: type[Client]

    @contextmanager
    def started(self, data: Path) -> Iterator[Server]:
        command = (sys.executable, "-m", "streamlit", "run", str(self.folder / "app.py"))
        with running_app(data, command=command, cwd=self.folder) as app:
            server = Server(app, self.client)
            try:
                yield server
            finally:
                with suppress(psutil.NoSuchProcess):
                    for worker in server.processes()[1:]:
                        worker.kill()


@contextmanager
def both_versions() -> Iterator[dict[str, Version]]:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder)
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
        yield {"release": Version(Path(folder), ReleaseStudent), "now": Version(ROOT, Student)}
