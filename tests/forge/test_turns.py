from concurrent.futures import ThreadPoolExecutor

import pytest

from app.forge.cell.turns import Pace
from app.forge.terms import StaleBase
from tests.forge.bench import Bench
from tests.support.waiting import until


def tickets(bench):
    return bench.sql.all("SELECT * FROM tickets ORDER BY drawn")


def test_losers_on_two_replicas_go_in_the_order_they_came_and_each_loses_once(tmp_path):
    patient = Pace(lease=60, hold=60)
    with Bench(tmp_path, pace=patient) as one, Bench(tmp_path, pace=patient) as two, ThreadPoolExecutor(4) as threads:
        one.save({"a": "a"})
        with pytest.raises(StaleBase):
            one.push(slow := one.clerk(), {"slow": ""}, key="slow")

        def write(bench, clerk, name):
            with pytest.raises(StaleBase):
                bench.push(clerk, {name: ""}, key=name)
            bench.refresh(clerk)
            return bench.push(clerk, {name: ""}, key=name).number

        waiting = []
        # The first has the right base, and still may not go before those in line.
        for at, (bench, clerk) in enumerate([(one, one.own), (two, two.clerk()), (one, one.clerk())]):
            waiting.append(threads.submit(write, bench, clerk, f"writer {at}"))
            until(lambda at=at: len(tickets(one)) == at + 2)
        two.refresh(slow)
        assert two.push(slow, {"slow": ""}, key="slow").number == 2
        assert [each.result() for each in waiting] == [3, 4, 5]
        assert tickets(one) == []


@pytest.mark.peer_fault(16)
def test_a_writer_who_never_comes_back_is_passed_and_one_who_was_only_slow_keeps_their_place(tmp_path):
    with Bench(tmp_path, pace=Pace(lease=0.1)) as bench:
        bench.save({"a": "a"})
        slow = bench.clerk()
        for turn in (1, 2):
            with pytest.raises(StaleBase):
                bench.push(slow, {"slow": ""}, key="slow")
            bench.refresh(slow)
            assert bench.save({"a": str(turn)}).number == turn + 1
            assert [ticket["turns"] for ticket in tickets(bench)] == [turn]


def test_a_request_is_held_no_longer_than_a_proxy_would_wait(tmp_path):
    with Bench(tmp_path, pace=Pace(lease=60, hold=0.05)) as bench:
        bench.save({"a": "a"})
        for key in ("first", "second", "second"):
            with pytest.raises(StaleBase):
                bench.push(bench.clerk(), {key: ""}, key=key)
        assert [ticket["turns"] for ticket in tickets(bench)] == [1, 0]
