from contextlib import closing, suppress

import psutil

from tests.support.waiting import until
from tests.support.workday import HUNDRED, Workday


def test_mixed_work_and_faults_leave_no_process_and_no_file_handle_behind(deskhand, model):
    def handles_without_workers():
        for worker in deskhand.processes("app.documents"):
            with suppress(psutil.NoSuchProcess):
                worker.kill()
        return handles_now()

    def handles_now():
        """Without the forge's pool of connections, which has a bound of its own."""
        pooled = [each for each in deskhand.daemon.open_files() if "/forge/" in each.path and ".db" in each.path]
        return deskhand.daemon.num_fds() - len(pooled)

    with closing(Workday(deskhand, model)) as day:
        day.work(dict.fromkeys(HUNDRED, 1))
        handles, processes = handles_now(), len(deskhand.processes())
        day.work(dict.fromkeys(HUNDRED, 2))
        until(lambda: handles_without_workers() <= handles)
        until(lambda: len(deskhand.processes()) <= processes)
    assert not [each for each in deskhand.processes() if "sleep" in each.name()]
    assert "Traceback" not in deskhand.logs()
