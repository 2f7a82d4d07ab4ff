import runpy
from contextvars import copy_context

import numpy as np
import pandas as pd
import pytest

from knn_lab import lesson
from knn_lab.paths import PAGES
from knn_lab.work import cache
from knn_lab.work.sizes import freeze


def test_visitors_share_results_even_from_a_page_that_is_run_anew(run):
    def made_by_the_page():
        return [key for key in cache.results if key[1].__name__ == "tested_on_itself"]

    run("movies", "data=generated&seed=4242")
    entries = made_by_the_page()
    anew = runpy.run_path(str(PAGES / "movies.py"))  # as Streamlit does for each visit
    assert anew["movies"] is not lesson.named("movies")
    run("movies", "data=generated&seed=4242")
    assert made_by_the_page() == entries != []


def test_the_cache_keeps_to_its_budget_and_freezes_results():
    sizes = [cache.BUDGET // 3 + extra for extra in range(6)]  # untouched, so they take no memory
    arrays = [cache.call(np.zeros, size, np.uint8) for size in sizes]
    assert [cache.holds(np.zeros, size, np.uint8) for size in sizes] == [False] * 4 + [True] * 2
    with pytest.raises(ValueError, match="read-only"):
        arrays[0][0] = 1


def test_a_tables_cells_count_against_the_budget():
    assert freeze(pd.DataFrame({"a": np.zeros(1000), "b": ["x" * 50] * 1000})) > 58_000


def test_private_results_reach_nobody_else():
    def result_for(owner):
        cache.owner.set(owner)
        return cache.call(object)

    mine, again, theirs, shared = (copy_context().run(result_for, who) for who in (*"aab", None))
    assert mine is again
    assert len({mine, theirs, shared}) == 3
    cache.forget("a")
    assert copy_context().run(result_for, "a") is not mine
    assert copy_context().run(result_for, "b") is theirs
