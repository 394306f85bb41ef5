"""A fresh Debian system from debootstrap, with an administrator and one ordinary account. It needs root.

The system has mounts and processes of its own, so nothing of it is mounted on this machine or outlives the test. It
shares the network, and with it the scripted model and the X server. So it holds only what is installed in it.
"""

import json
import platform
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

USER = "clerk"
HOME = f"/home/{USER}"
PATH = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
BOOT = """
mount --bind . . && cd "$PWD"
mount -t proc proc proc
mount -t tmpfs -o mode=755 dev dev
for device in null:3 zero:5 full:7 random:8 urandom:9; do mknod -m 666 "dev/${device%:*}" c 1 "${device#*:}"; done
mknod -m 666 dev/tty c 5 0
mkdir -m 1777 dev/shm dev/pts
mount -t devpts -o newinstance,ptmxmode=666 devpts dev/pts
ln -s pts/ptmx dev/ptmx && ln -s /proc/self/fd dev/fd
for stream in stdin:0 stdout:1 stderr:2; do ln -s "fd/${stream#*:}" "dev/${stream%:*}"; done
pivot_root . mnt # not chroot, under which bubblewrap cannot work
umount --lazy /mnt
echo up
cat; exit # meanwhile this shell reaps orphans, as init does
"""


def bootstrap(root):
    """This machine's release, from the mirror that its apt uses."""
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    ask = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", f"Codename: {release}"]
    mirror = subprocess.check_output(ask, text=True).split()[0]
    subprocess.run(["unshare", "--mount", "debootstrap", "--variant=minbase", release, root, mirror], check=True)


class System(ExitStack):
    def __init__(self, root):
        super().__init__()
        self.root = root
        self.session = {"LANG": "C.UTF-8"}
        """The variables of the ordinary account."""

    def __enter__(self):
        apart = ["unshare", "--mount", "--pid", "--fork", "--kill-child", "env", "-i", PATH, "bash", "-ec"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        holder = self.enter_context(subprocess.Popen([*apart, BOOT], cwd=self.root, text=True, **pipes))
        assert holder.stdout.readline() == "up\n"
        self._init = Path(f"/proc/{holder.pid}/task/{holder.pid}/children").read_text().strip()
        self.path("/etc/hosts").write_text(f"127.0.0.1 localhost {platform.node()}\n")
        if not self.path(HOME).exists():
            self.administer("useradd", "--create-home", "--shell", "/bin/bash", USER)
        return self

    def path(self, inside):
        return self.root / str(inside).lstrip("/")

    def administer(self, *command):
        return self._finish(self._entered("DEBIAN_FRONTEND=noninteractive", *command), seconds=1800)

    def install(self, *packages):
        """Names or files, and nothing that they only recommend."""
        for file in (each for each in packages if isinstance(each, Path)):
            shutil.copy(file, self.path("/tmp"))
        names = [f"/tmp/{each.name}" if isinstance(each, Path) else each for each in packages]
        self.administer("apt-get", "update")
        return self.administer("apt-get", "install", "--yes", "--no-install-recommends", *names)

    def sit_at(self, desktop):
        """Gives the account the X server of a `virtual_desktop`, but not its bus or keyring."""
        self.write(".Xauthority", Path(desktop["XAUTHORITY"]).read_bytes())
        self.session |= {"DISPLAY": desktop["DISPLAY"], "XDG_SESSION_TYPE": "x11"}

    def as_user(self, *command):
        variables = [f"{name}={value}" for name, value in {"HOME": HOME, "USER": USER, **self.session}.items()]
        account = ["setpriv", "--reuid", USER, "--regid", USER, "--init-groups"]
        return self._entered(*variables, *account, "env", "--chdir", HOME, *command)

    def run(self, *command, status=0, input=b"", seconds=300):
        return self._finish(self.as_user(*command), status, input, seconds)

    def json(self, *arguments, **options):
        return json.loads(self.run("deskhand", *arguments, "--json", **options))

    def write(self, name, content):
        """A file of the account, by its path from home."""
        data = content.encode() if isinstance(content, str) else content
        self.run("sh", "-ec", 'mkdir -p "$(dirname "$0")"; cat >"$0"', name, input=data)
        return f"{HOME}/{name}"

    def programs(self):
        """The file and the arguments of each process of the account."""
        ask = 'for it in /proc/[0-9]*; do [ -O $it ] && echo $(readlink $it/exe) $(tr "\\0" " " <$it/cmdline); done'
        return [line for line in self.run("sh", "-c", ask, status=None).splitlines() if "/proc/[0-9]" not in line]

    def _entered(self, *command):
        return ["nsenter", "--target", self._init, "--mount", "--pid", "env", "-i", PATH, *map(str, command)]

    def _finish(self, command, status=0, input=b"", seconds=300):
        done = subprocess.run(command, input=input, capture_output=True, timeout=seconds)
        assert status in (None, done.returncode), (done.stdout + done.stderr).decode()[-4000:]
        return done.stdout.decode()
