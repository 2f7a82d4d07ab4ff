import threading
import time

from knn_lab import turns


def arrive(work):
    """Start a visitor, and return once they are in the queue."""

    def visit():
        with turns.take_turn():
            work()

    before = len(turns.queue)
    visitor = threading.Thread(target=visit)
    visitor.start()
    while len(turns.queue) == before and visitor.is_alive():
        time.sleep(0.001)
    return visitor


def test_visitors_are_served_in_order_and_a_crowd_gets_a_coarser_map(monkeypatch, run):
    monkeypatch.setattr(turns, "LONGEST_TURN", 60)
    served = []

    def columns():
        return run("dating", "seed=31").picture[0][0]["props"]["layers"][0][0]["columns"]

    with turns.take_turn():
        visitors = [arrive(lambda i=i: served.append(i)) for i in range(6)]
        crowded = columns()
        assert served == []
    for visitor in visitors:
        visitor.join()
    assert served == list(range(6))
    assert columns() == 2 * crowded


def test_a_slow_run_holds_nobody_up():
    served = threading.Event()
    with turns.take_turn():
        arrive(served.set)
        assert served.wait(30)
