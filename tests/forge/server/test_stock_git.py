import secrets

import pytest

from app.forge import pointers
from app.protocol.forge import Sieve
from tests.forge.server.stock import Clone

pytestmark = pytest.mark.anyio
IN_LFS = {".gitattributes": "*.bin filter=lfs diff=lfs merge=lfs -text\n"}


async def test_git_and_git_lfs_clone_and_push_as_far_as_the_members_role_goes(office, tmp_path):
    ada, bo, scan = office.forge("ada"), office.forge("bo"), secrets.token_bytes(300_000)
    project = await ada.create("Budget")
    await ada.set_member(project.id, office.login("bo"), "reader")
    hers = Clone(await ada.repository(project.id).git_access(), tmp_path / "ada")
    hers.commit({**IN_LFS, "scan.bin": scan, **{f"{at}.txt": secrets.token_hex(4500) for at in range(20)}})
    hers.git("-c", "http.postBuffer=65536", "push", "origin", "HEAD:main")  # so that it is sent in chunks

    clerk = office.clerk(ada, project.id)
    [change] = await clerk.remote.changes(Sieve())
    assert (change.person, len(change.files)) == (office.login("ada"), 22)
    await clerk.remote.download({tmp_path / "copy": pointers.of_file(hers.folder / "scan.bin")})
    await clerk.save({"ours.bin": await clerk.large(b"\0ours")})
    his = Clone(await bo.repository(project.id).git_access(), tmp_path / "bo")
    assert [(his.folder / name).read_bytes() for name in ("scan.bin", "ours.bin")] == [scan, b"\0ours"]

    his.commit({"new.bin": b"\0his"})
    assert "may read this project but not change it" in his.git("push", fails=True)
    assert "may read this project but not change it" in his.git("lfs", "push", "origin", "main", fails=True)
    await ada.set_member(project.id, office.login("bo"), "writer")
    his.git("push")
    await ada.set_member(project.id, office.login("bo"), None)
    assert "not one of its members" in his.git("fetch", fails=True)

    hers.git("pull", "--rebase", "origin", "main")
    assert (hers.folder / "new.bin").read_bytes() == b"\0his"
    assert "cannot be locked" in hers.git("lfs", "lock", "new.bin", fails=True)
    hers.commit({"aux.txt": ""})
    assert "aux.txt: " in hers.git("push", "origin", "HEAD:main", fails=True)
    hers.git("reset", "--hard", "HEAD~")
    hers.commit({"long.txt": secrets.token_hex(3_000_000)})
    assert "rule: push-size" in hers.git("push", "origin", "HEAD:main", fails=True)
    assert (await clerk.remote.head()).number == 3


async def test_without_a_bucket_large_files_pass_through_the_server(team_forge, tmp_path):
    ada, scan = team_forge.forge("ada"), secrets.token_bytes(3_000_000)
    remote = ada.repository((await ada.create("Budget")).id)
    hers = Clone(await remote.git_access(), tmp_path / "ada")
    hers.commit({**IN_LFS, "scan.bin": scan})
    hers.git("push", "origin", "HEAD:main")
    await remote.download({tmp_path / "copy": pointers.of_file(hers.folder / "scan.bin")})
    assert (tmp_path / "copy").read_bytes() == scan

    (tmp_path / "copy").write_bytes(scan[::-1])
    await remote.upload({tmp_path / "copy": (pointer := pointers.of_file(tmp_path / "copy"))})
    (hers.folder / "other.bin").write_bytes(pointers.written(pointer))
    hers.commit({})
    hers.git("lfs", "pull")
    assert (hers.folder / "other.bin").read_bytes() == scan[::-1]
    await ada.close()
