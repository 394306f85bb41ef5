from app.base.clock import AwakeTimer


def test_sleep_counts_as_one_short_tick():
    times = iter([0, 0.5, 1.0, 8 * 3600, 8 * 3600 + 0.5])
    timer = AwakeTimer(lambda: next(times))
    assert [timer.seconds() for _ in range(4)] == [0.5, 1.0, 3.0, 3.5]
