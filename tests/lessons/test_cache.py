import runpy
from contextvars import copy_context

import numpy as np
import pandas as pd
import pytest

from knn_core import InputError
from knn_core.digits.gap_counts import new_table
from knn_core.search import Index
from knn_lab import lesson
from knn_lab.paths import PAGES
from knn_lab.work import cache, files, jobs, memory
from knn_lab.work.sizes import Ledger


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
    ledger = Ledger()
    ledger.hold(pd.DataFrame({"a": np.zeros(1000), "b": ["x" * 50] * 1000}))
    assert ledger.total > 58_000


def test_shared_rows_count_once_and_an_index_counts_as_it_grows():
    ledger, rows = Ledger(), np.random.default_rng(0).random((5_000, 25))
    index = Index(rows)
    held = [ledger.hold((index, rows)), ledger.hold([rows[:10], rows.T])]
    assert ledger.total == pytest.approx(rows.nbytes, rel=0.01)
    index.search(rows[:20], 3, p=3)
    held.append(ledger.hold((index,)))
    assert ledger.total == pytest.approx(1.5 * rows.nbytes, rel=0.01)
    for record in held:
        ledger.release(record)
    assert (ledger.total, ledger.records) == (0, {})


def test_what_a_key_keeps_alive_is_counted():
    cache.results.clear()
    before = memory.ledger.total
    cache.call(id, files.File("", bytes(10**6)))
    assert memory.ledger.total - before == pytest.approx(10**6, rel=0.01)


def test_a_result_outlasts_those_that_are_made_from_it():
    def derived(file, size):
        return np.zeros(size, np.uint8)

    cache.results.clear()
    file = cache.call(files.File, "", b"rows")
    for extra in range(4):
        cache.call(derived, file, cache.BUDGET // 3 + extra)
    assert not cache.holds(derived, file, cache.BUDGET // 3)
    assert cache.call(files.File, "", b"rows") is file
    cache.results.clear()
    assert id(file) not in cache.results.inputs


def test_results_make_way_for_uploads_and_uploads_for_nothing():
    size, each = cache.BUDGET * 3 // 4, files.MOST_BYTES * 3 // 10
    cache.call(np.zeros, size, np.uint8)
    keys = [(name, "table") for name in "xyz"]
    try:
        for key in keys:
            files.put(key, files.File("", bytes(each)))
        assert not cache.holds(np.zeros, size, np.uint8)
        with pytest.raises(InputError):
            files.put(("late", "table"), files.File("", bytes(each)))
        cache.call(np.zeros, size, np.uint8)
        old, new = (files.offer(files.File("", bytes(each // 4))) for _ in range(2))
        assert files.download(new)
        assert not files.download(old)
        assert all(map(files.get, keys))
        assert memory.ledger.total <= cache.BUDGET
    finally:
        for key in keys:
            files.drop(key)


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


def test_the_digits_search_tables_are_within_the_budget_and_shared(run):
    def tables():
        return [key for key in cache.results if key[1] is new_table]

    cache.results.clear()
    before = memory.ledger.total
    cache.owner.set("uploader")
    try:
        run("digits", "example=0&p=5")
    finally:
        cache.owner.set(None)
    assert {key[0] for key in tables()} == {None}
    sizes = [cache.results[key].train.nbytes for key in tables()]
    assert memory.ledger.total - before > sum(sizes) > 90e6


def test_what_a_job_was_given_is_found_again_however_full_the_memory_is():
    def halves():
        return files.File("", bytes(cache.BUDGET // 3)), files.File("", b"")

    cache.results.clear()
    first, _ = cache.call(halves)
    key, _ = jobs.join("tab", id, first)
    try:
        for extra in range(3):
            cache.call(np.zeros, cache.BUDGET * 3 // 4 + extra, np.uint8)
        assert cache.call(halves)[0] is first
    finally:
        jobs.leave("tab", key)
        cache.results.clear()
