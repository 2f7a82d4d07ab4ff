"""What every benchmark needs: a clock, a table and the reference folder."""

import os
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

REFERENCE = Path(os.environ.get("KNN_LAB_REFERENCE", Path(__file__).parents[2] / "shared"))


def median_ms(work: Callable[[], object], repeats: int = 9, budget_s: float = 1.0) -> float:
    """The median time of up to `repeats` runs. No new run starts once the budget is spent."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < budget_s:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is ready."""
    print_row(header)
    print_row(["---"] * len(header))
    for row in rows:
        print_row(row)
    print()


def print_row(cells: Sequence[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
