"""A clone by stock Git and Git LFS, whose credential comes from a helper as it does for a person."""

import os
import subprocess


class Clone:
    def __init__(self, access, folder):
        self.folder, self.password = folder / "clone", access.password
        self._home = folder
        self.folder.mkdir(parents=True)
        (folder / ".gitconfig").write_text(
            "[user]\nname = Someone Else\nemail = else@example.com\n[init]\ndefaultBranch = main\n"
            '[credential]\nhelper = "!f() { echo username=me; echo password=$PASSWORD; }; f"\n'
        )
        self.git("lfs", "install", "--skip-repo")
        self.git("clone", access.url, ".")

    def git(self, *arguments, fails=False):
        env = {"PATH": os.environ["PATH"], "HOME": str(self._home), "PASSWORD": self.password}
        env |= {"GIT_CONFIG_NOSYSTEM": "1", "GIT_TERMINAL_PROMPT": "0"}
        done = subprocess.run(["git", *arguments], cwd=self.folder, env=env, capture_output=True, text=True)
        assert bool(done.returncode) == fails, done.stderr
        return done.stderr + done.stdout

    def commit(self, files):
        for name, content in files.items():
            (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        self.git("add", "-A")
        self.git("commit", "-m", "By hand")
