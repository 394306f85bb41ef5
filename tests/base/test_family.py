import subprocess
import sys

import pytest

KEEPER = """
import os, subprocess, psutil
from app.base import family

family.adopt_orphans()
server = subprocess.Popen(["sh", "-c", "setsid sleep 20 & echo $!; wait"], stdout=subprocess.PIPE, process_group=0)
child = psutil.Process(int(server.stdout.readline()))
while os.getpgid(child.pid) == server.pid:
    pass
before, read = [psutil._ppid_map()], psutil._ppid_map
psutil._ppid_map = lambda: (server.wait(), before.pop())[1] if before else read()
family.end_all(server.pid)
print(child.wait())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux adopts orphans")
def test_a_child_is_ended_though_its_parent_is_reaped_while_the_processes_are_listed():
    assert subprocess.run([sys.executable, "-c", KEEPER], capture_output=True, text=True).stdout == "-9\n"
