"""A class of 300, replayed over loopback: python -m benchmarks.classroom"""

import asyncio
import random
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, closing
from pathlib import Path

import numpy as np
from websockets.asyncio.client import connect

from benchmarks.students import CONNECTION, Student
from benchmarks.timing import print_table
from knn_lab.course.outline import outline
from knn_lab.server.guard import KEY_COOKIE
from tests.browser.classes import running_class, teachers_path

SIZE = 300
QUESTION, POLL, OPTIONS = "k-nearest", "movies:genre", ("0", "2", "tie")


class Teacher(Student):
    key = ""

    def connection(self) -> connect:
        address = f"ws://127.0.0.1:{self.port}/lab/socket?visitor={self.token}"
        cookie = {"Cookie": f"{KEY_COOKIE}={self.key}"}
        return connect(address, additional_headers=cookie, **CONNECTION)


async def lead_to(step: str, teacher: Teacher, students: list[Student]) -> list[float]:
    """Seconds from the teacher's press until each student has the whole step."""
    start = time.perf_counter()

    async def arrival(student: Student) -> float:
        while (await student.next_view())["pending"] or student.state["link"]["step"] != step:
            pass
        return time.perf_counter() - start

    press = teacher.do(event={"name": "step", "to": step})
    return (await asyncio.gather(press, *map(arrival, students)))[1:]


async def replay(folder: Path, size: int) -> tuple[dict[str, float], list[object]]:
    """On a new server: the 95th percentile of each step's waits, and what became of the votes."""
    with running_class(folder) as app:
        async with AsyncExitStack() as tabs, asyncio.timeout(180):
            students = [
                await tabs.enter_async_context(Student.visit(app.port, "class"))
                for _ in range(size)
            ]
            Teacher.key = teachers_path(folder).rpartition("=")[2]
            teacher = await tabs.enter_async_context(Teacher.visit(app.port, "class"))
            waits = {}
            for step in [step.name for step in outline()[0][1:]]:
                waits[step] = float(np.percentile(await lead_to(step, teacher, students), 95))
            await lead_to(QUESTION, teacher, students)
            sent = random.Random(0).choices(OPTIONS, k=size)
            votes = (
                student.do(event={"name": "guess", "about": POLL, "option": option})
                for student, option in zip(students, sent, strict=True)
            )
            confirmed = np.percentile(await asyncio.gather(*votes), 95)
    with closing(sqlite3.connect(folder / "classes.sqlite3")) as file:  # after the server's kill
        stored = Counter(option for (option,) in file.execute("SELECT option FROM votes"))
    assert stored == Counter(sent), f"{stored} were stored, of {Counter(sent)}"
    return waits, [size, stored.total(), f"{1000 * confirmed:,.0f}"]


def main() -> None:
    runs = []
    for size in (1, SIZE):
        with tempfile.TemporaryDirectory() as folder:
            runs.append(asyncio.run(replay(Path(folder), size)))
    (alone, _), (crowd, _) = runs
    ratios = {step: crowd[step] / alone[step] for step in alone}
    ranked = sorted(ratios, key=ratios.__getitem__)
    chosen = {"Best": ranked[0], "Median": ranked[len(ranked) // 2], "Worst": ranked[-1]}
    print_table(
        ["Step, by ratio", "One student, ms", f"95% of {SIZE}, ms", "Ratio"],
        [
            (
                f"{rank}: `{step}`",
                f"{1000 * alone[step]:,.0f}",
                f"{1000 * crowd[step]:,.0f}",
                f"{ratios[step]:.1f}×",
            )
            for rank, step in chosen.items()
        ],
    )
    within = sum(ratio <= 10 for ratio in ratios.values())
    print(
        f"Within 10×: {within} of {len(ratios)} steps. Longest wait: {max(crowd.values()):.2f} s.\n"
    )
    print_table(
        ["Answering at once", "Stored", "95% confirmed within, ms"], [run[1] for run in runs]
    )


if __name__ == "__main__":
    main()
