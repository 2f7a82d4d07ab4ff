"""The scheduler and its jobs. Events order the steps; a timeout only ends a test that is stuck."""

import time
from contextvars import copy_context
from queue import Queue
from threading import Event, Lock

import numpy as np
import pytest

from knn_core.lazy import lazy
from knn_core.pieces import pace
from knn_lab.board.request import SCOPES, Action, Request
from knn_lab.board.respond import respond
from knn_lab.board.visitor import Visitor
from knn_lab.work import cache, jobs, lines, turns
from knn_lab.work.turns import Task

STUCK = 30


def ended(task):
    done = Event()
    task.future.add_done_callback(lambda _: done.set())
    assert done.wait(STUCK)
    return task.future


def until(stop, started):
    started.set()
    while not stop.wait(0.001):
        pace.get().between_pieces()
    return "done"


def test_brief_work_goes_first_and_in_order(monkeypatch):
    monkeypatch.setattr(turns, "BRIEF", 60)
    served, gate, started = [], Event(), Event()
    Task(lambda: until(gate, started)).start()
    assert started.wait(STUCK)
    chore = Task(lambda: served.append("chore"), chore=True).start()
    Task(lambda: served.append("passing"), delay=60).start()
    for i in range(6):
        Task(lambda i=i: served.append(i)).start()
    try:
        assert turns.is_crowded()
        assert served == []
    finally:
        gate.set()
    ended(chore)
    assert served == [*range(6), "passing", "chore"]
    assert not turns.is_crowded()


def test_slow_work_holds_nobody_up_even_if_it_never_pauses():
    gate = Event()
    slow = [Task(lambda: gate.wait(STUCK)).start() for _ in range(turns.CORES + 1)]
    assert ended(Task(lambda: "served").start()).result() == "served"
    assert not any(task.future.done() for task in slow)
    gate.set()
    assert all(ended(task).result() for task in slow)


def test_a_paused_task_gets_to_release_the_lock_that_running_ones_want():
    lock, gate, started = Lock(), Event(), Event()

    def locked(work):
        with lock:
            return work()

    holder = Task(lambda: locked(lambda: until(gate, started))).start()
    assert started.wait(STUCK)
    others = [Task(lambda: locked(lambda: "done")).start() for _ in range(turns.CORES + 1)]
    ended(Task(gate.set).start())
    assert {ended(task).result() for task in (holder, *others)} == {"done"}


def test_a_task_cancelled_at_any_moment_ends_and_gives_up_its_turn():
    tasks = []
    for i in range(200):
        started = Event()
        tasks.append(Task(started.set).start())
        assert i % 2 or started.wait(STUCK)  # as it finishes, or before it starts
        tasks[-1].cancel()
    for task in tasks:
        ended(task)
    assert not set(tasks) & set(turns.waiting)
    assert ended(Task(lambda: 1).start()).result() == 1


def test_a_job_runs_once_and_stops_when_its_last_waiter_leaves():
    never, started = Event(), Event()
    (key, task), (_, same) = (jobs.join(who, until, never, started) for who in "ab")
    assert task is same
    assert started.wait(STUCK)
    jobs.leave("a", key)
    assert not task.cancelled
    jobs.leave("b", key)
    assert ended(task).cancelled()
    assert key not in jobs.jobs


@pytest.mark.parametrize("size", [cache.BUDGET + 1, -1])
def test_a_job_holds_an_error_or_a_result_that_the_cache_does_not(size):
    key, task = jobs.join("a", np.zeros, size, np.uint8)
    assert isinstance(ended(task).exception(), ValueError) == (size < 0)
    assert not cache.holds(np.zeros, size, np.uint8)
    assert jobs.join("a", np.zeros, size, np.uint8)[1] is task
    jobs.leave("a", key)
    assert key not in jobs.jobs


def test_private_work_that_ends_after_its_visitor_has_gone_stores_nothing():
    gate, started = Event(), Event()

    def one_piece():
        started.set()
        return gate.wait(STUCK)

    def ask():
        cache.owner.set("gone")
        return jobs.join("a", one_piece)

    key, task = copy_context().run(ask)
    assert started.wait(STUCK)
    jobs.leave("a", key)
    cache.forget("gone")
    gate.set()
    ended(task)
    assert key not in cache.results


def test_a_request_that_a_busy_machine_holds_up_is_still_brief():
    def held_up():
        time.sleep(2 * turns.BRIEF)
        pace.get().between_pieces()
        return pace.get().is_brief

    def computing():
        end = time.thread_time() + 2 * turns.BRIEF
        while time.thread_time() < end:
            pace.get().between_pieces()
        return pace.get().is_brief

    assert Task(held_up).start().future.result(STUCK)
    assert not Task(computing).start().future.result(STUCK)


def test_a_stroke_in_progress_is_not_read_once_the_whole_stroke_has_come():
    read = []
    part = Action("1", {"own": {"strokes": 1, "other": 1}}, passing=True)
    request = Request(
        "digits", {scope: {} for scope in SCOPES}, (part, Action("2", {"own": {"strokes": 2}}))
    )
    reply = respond(lambda board: read.append(board.own), request, Visitor())
    assert read == [{"strokes": 2, "other": 1}] == [reply.rest.state["own"]]


def long_job(name, gate, news):
    end = time.thread_time() + 2 * lines.TRIAL
    try:
        while time.thread_time() < end:
            pace.get().between_pieces()
    except lines.MustWait:
        news.put(f"{name} gave up")
        raise
    news.put(f"{name} runs")
    while not gate.wait(0.001):
        pace.get().between_pieces()
    return name


def test_long_jobs_of_a_kind_stand_in_line_and_others_pass_them():
    news, gates, joined = Queue(), {name: Event() for name in "abc"}, {}
    try:
        for name, first_news in zip(gates, ["runs", "gave up", "gave up"], strict=True):
            joined[name] = jobs.join("tab", long_job, name, gates[name], news, at_once=1)
            assert news.get(timeout=STUCK) == f"{name} {first_news}"
        joined["other"] = jobs.join("tab", abs, -1)
        assert ended(joined["other"][1]).result() == 1
        jobs.leave("tab", joined.pop("b")[0])
        gates["a"].set()
        assert news.get(timeout=STUCK) == "c runs"
        gates["c"].set()
        assert ended(joined["c"][1]).result() == "c"
    finally:
        for key, _ in joined.values():
            jobs.leave("tab", key)


def test_a_job_that_pauses_in_a_lazy_property_holds_up_no_other_instance():
    class Slow:
        def __init__(self, gate):
            self.gate = gate

        @lazy
        def value(self):
            started.set()
            return self.gate.wait(STUCK)

    started, closed, opened = Event(), Event(), Event()
    opened.set()
    first = Task(lambda: Slow(closed).value).start()
    assert started.wait(STUCK)
    assert Slow(opened).value
    closed.set()
    assert ended(first).result()
