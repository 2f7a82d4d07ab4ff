import threading

import numpy as np
import pytest

from knn_lab import background
from knn_lab.work.cache import MEGABYTE, SHARED, Store, cached, store


def test_visitors_share_results_even_from_a_page_that_is_run_anew(run):
    run("dating", "seed=4242")
    entries = len(SHARED.results)
    run("dating", "seed=4242")
    assert len(SHARED.results) == entries


def test_a_store_keeps_to_its_budget_and_freezes_results():
    small = Store(megabytes=3)
    arrays = [small.call(np.zeros, MEGABYTE + extra, np.uint8) for extra in range(6)]
    assert len(small.results) == 2
    with pytest.raises(ValueError, match="read-only"):
        arrays[0][0] = 1


def test_private_results_stay_out_of_the_shared_store():
    def double(value):
        return 2 * value

    private = Store(megabytes=1)
    token = store.set(private)
    assert cached(double)(1) == 2
    assert background.result_within(30, cached(double), 2) == 4
    store.reset(token)
    assert len(private.results) == 2
    assert not SHARED.holds(double, 1)
    assert not SHARED.holds(double, 2)


def test_slow_work_runs_once_and_what_nobody_waits_for_is_dropped(monkeypatch):
    gate, started = threading.Event(), []

    def slow(value):
        started.append(value)
        gate.wait(30)
        return value

    assert [background.result_within(0.05, slow, value) for value in "aab"] == [None] * 3
    monkeypatch.setattr(background, "ABANDONED_AFTER", 0)
    assert background.result_within(0, slow, "c") is None
    monkeypatch.undo()
    gate.set()
    assert background.result_within(30, slow, "c") == "c"
    assert started == ["a", "c"]


def test_a_slow_call_holds_up_no_other_lane():
    gate = threading.Event()

    def work(slow):
        return gate.wait(30) if slow else "done"

    assert background.result_within(0, work, True, lane="slow") is None
    assert background.result_within(10, work, False) == "done"
    gate.set()
