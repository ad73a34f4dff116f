import threading
import time

import pytest

from wekalike.errors import OptionError
from wekalike.parallel import parallel_map, set_threads, thread_count
from wekalike.progress import Share, report_progress, working_on


@pytest.mark.parametrize("threads", [1, 3])
def test_nested_maps_keep_their_order_and_their_budget(threads):
    set_threads(threads)
    lock, running, counts = threading.Lock(), set(), []

    def leaf(number):
        with lock:
            running.add(number)
            counts.append(len(running))
        time.sleep(0.001)
        with lock:
            running.remove(number)
        return number

    result = parallel_map(lambda tens: parallel_map(leaf, range(tens, tens + 10)), range(0, 50, 10))
    assert [number for row in result for number in row] == list(range(50))
    assert max(counts) <= threads


def test_items_really_run_side_by_side():
    set_threads(3)
    barrier = threading.Barrier(3, timeout=30)
    assert sorted(parallel_map(lambda _: barrier.wait(), range(3))) == [0, 1, 2]


def test_the_first_item_to_fail_in_order_is_reported():
    set_threads(4)

    def fail(number):
        time.sleep(0.02 if number == 0 else 0)
        raise ValueError(f"item {number}")

    with pytest.raises(ValueError, match="item 0"):
        parallel_map(fail, range(4))


def test_the_environment_caps_the_threads(monkeypatch):
    monkeypatch.setenv("WEKALIKE_THREADS", "7")
    assert thread_count() == 7
    monkeypatch.setenv("WEKALIKE_THREADS", "many")
    with pytest.raises(OptionError, match="WEKALIKE_THREADS"):
        thread_count()


def test_progress_adds_up_across_levels():
    set_threads(1)
    whole = Share()

    def halfway(_):
        report_progress(0.5)
        return whole.done

    with working_on(whole):
        assert parallel_map(halfway, range(2), progress=True) == [0.25, 0.75]
    assert whole.done == 1
