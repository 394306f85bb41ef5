"""What every forge does, embedded or on a team's server.

A subclass brings the fixture `site`, whose `forge(login)` is the forge as that person sees it, under `LIMITS`.
Each test has its own people and projects, so one server can serve them all.
"""

import asyncio
import hashlib
import secrets

import pytest

from app.base.problem import Problem
from app.forge import pointers
from app.forge.terms import Breach, Limits, NotAllowed, Pointer, StaleBase
from app.protocol.forge import Sieve
from tests.forge.clerk import Clerk, Link

LIMITS = Limits(files=40, file_mb=2, project_mb=3, plain_file_mb=0.01, push_mb=1, compact_after=10, compact_keep=3)


class Office:
    def __init__(self, site, folder):
        self.site = site
        self.folder = folder
        self.domain = f"{secrets.token_hex(4)}.example.com"

    def login(self, name):
        return f"{name}@{self.domain}"

    def forge(self, name):
        return self.site.forge(self.login(name))

    def clerk(self, forge, repository, agent=""):
        return Clerk(forge.repository(repository, agent), self.folder / secrets.token_hex(4))

    async def alone(self):
        """A clerk in a new project."""
        forge = self.forge("ada")
        return self.clerk(forge, (await forge.create(secrets.token_hex(4))).id)


async def compacted(remote, acknowledged):
    """Waits until that change has been replayed under another commit."""
    sieve = Sieve(after=acknowledged.number - 1, before=acknowledged.number + 1)
    async with asyncio.timeout(60):
        while (await remote.changes(sieve))[0].commit == acknowledged.commit:  # noqa: ASYNC110
            await asyncio.sleep(0.02)


@pytest.mark.anyio
class ForgeBehaviour:
    @pytest.fixture
    def office(self, site, tmp_path):
        return Office(site, tmp_path)

    async def test_a_name_is_one_name_however_it_is_typed(self, office):
        ada, bo = office.forge("ada"), office.forge("bo")
        made = await ada.create("  Cafe\u0301   2027\n")
        assert (made.name, made.role) == ("Café 2027", "owner")
        for typed in ("CAFÉ 2027", "café\u00a0２０２７"):
            with pytest.raises(Problem, match='already have a project named "Café 2027"'):
                await ada.create(typed)
        for typed, words in ((" \u200b", "Give the project a name"), ("x" * 101, "100 characters")):
            with pytest.raises(Problem, match=words):
                await ada.create(typed)
        other = await bo.create("Café 2027")
        assert (await ada.projects(), await bo.projects()) == ([made], [other])

    async def test_members_have_their_role_at_once_and_no_longer(self, office):
        ada, bo = office.forge("ada"), office.forge("bo")
        project = await ada.create("Budget")
        theirs, memory = office.clerk(bo, project.id), bo.repository(project.memory)
        for call in (theirs.remote.head, lambda: bo.members(project.id), bo.repository("0" * 16).head):
            with pytest.raises(NotAllowed):
                await call()
        await ada.set_member(project.id, f" Bo <{office.login('BO')}> ", "writer")
        change = await theirs.push({"a.txt": "one"})
        assert (change.person, (await memory.head()).number) == (await bo.me(), 0)
        assert [(each.login, each.role) for each in await bo.members(project.id)] == [
            (office.login("ada"), "owner"),
            (office.login("bo"), "writer"),
        ]
        for call in (
            lambda: bo.set_member(project.id, office.login("bo"), "owner"),
            lambda: bo.delete(project.id),
            lambda: theirs.remote.erase("a.txt"),
        ):
            with pytest.raises(NotAllowed, match="Only an owner"):
                await call()
        for role in ("writer", None):
            with pytest.raises(Problem, match="at least one owner"):
                await ada.set_member(project.id, office.login("ada"), role)

        await ada.set_member(project.id, office.login("bo"), "reader")
        for call in (lambda: theirs.push({"a.txt": "two"}), lambda: theirs.large(b"\0")):
            with pytest.raises(NotAllowed):
                await call()
        assert await theirs.files() == {"a.txt": "one"}

        await ada.set_member(project.id, office.login("bo"), None)
        for call in (theirs.refresh, memory.head, lambda: theirs.remote.blob(change.files[0].after)):
            with pytest.raises(NotAllowed):
                await call()
        assert await bo.projects() == []

        mine = office.clerk(ada, project.id)
        await mine.refresh()
        await ada.delete(project.id)
        with pytest.raises(NotAllowed):
            await mine.push({"b.txt": ""})
        assert (await ada.create("Budget")).id != project.id

    async def test_a_persons_memory_is_theirs_alone(self, office):
        ada, bo = office.forge("ada"), office.forge("bo")
        [memory] = set(await asyncio.gather(ada.own_memory(), ada.own_memory()))
        assert memory != await bo.own_memory()
        assert await ada.projects() == []
        with pytest.raises(NotAllowed, match="yours alone"):
            await ada.set_member(memory, office.login("bo"), "reader")
        with pytest.raises(NotAllowed):
            await bo.repository(memory).head()

    async def test_a_push_counts_once_and_only_on_top_of_the_head(self, office):
        ada = office.forge("ada")
        project = await ada.create("Budget")
        person, agent = office.clerk(ada, project.id), office.clerk(ada, project.id, "Schedule: 周报")
        assert (await person.refresh()).commit is None
        first = await person.push({"报告/a.txt": "one", "报告2/b.txt": "b"}, "Begin\n\nWith a body", key="first")
        with pytest.raises(StaleBase) as stale:
            await agent.push({"c.txt": "c"}, key="second")
        assert (stale.value.head, stale.value.number) == (first.commit, 1)
        assert await agent.remote.accepted("second") is None
        second = await agent.save({"报告/a.txt": "three", "c.txt": "c"}, key="second")
        assert await person.push({"other.txt": "never"}, key="first") == first == await person.remote.accepted("first")
        third = await person.save({"报告2/b.txt": None})

        assert await agent.files() == {"报告/a.txt": "three", "c.txt": "c"}
        assert (first.message, first.agent, second.agent) == ("Begin\n\nWith a body", "", "Schedule: 周报")
        assert (second.files[1].before, second.files[1].size) == (first.files[0].after, 5)
        assert third.files[0].after is None
        assert await agent.remote.blob(first.files[0].after) == b"one"
        for sieve, expected in (
            (Sieve(), [third, second, first]),
            (Sieve(path="报告"), [second, first]),
            (Sieve(path="%"), []),
            (Sieve(agent="*"), [second]),
            (Sieve(agent="", limit=1), [third]),
            (Sieve(after=1, before=3, person=office.login("ADA")), [second]),
            (Sieve(person="nobody"), []),
        ):
            assert await person.remote.changes(sieve) == expected

    async def test_a_refusal_names_each_file_and_its_rule_and_changes_nothing(self, office):
        clerk = await office.alone()
        one, two = await clerk.large(b"1" * 2**21), await clerk.large(b"2" * 2**21)
        await clerk.push({"Plans/Café.txt": "", "one.bin": one, "Plans/in": Link("../one.bin")})
        head = await clerk.remote.head()
        names = {
            ".deskhand/text": "reserved-path",
            "x/.GIT/config": "reserved-path",
            "aux.txt": "device-name",
            "why?.txt": "name-character",
            "end./a": "name-ending",
        }
        nowhere = Pointer(oid="0" * 64, size=1)
        for edits, expected in (
            (dict.fromkeys(names, ""), names),
            (
                {
                    "a.bin": b"\0",
                    "a.txt": "x" * 20_000,
                    "Plans/out": Link("../.."),
                    "Plans/CAFE\u0301.txt": "",
                    "plans": "",
                },
                {"a.bin": "lfs", "a.txt": "lfs", "Plans/out": "link"}
                | {"Plans/CAFE\u0301.txt": "name-twin", "plans": "name-twin"},
            ),
            (
                {"lost.bin": nowhere, "short.bin": Pointer(oid=one.oid, size=5)},
                {"lost.bin": "lfs-missing", "short.bin": "lfs-missing"},
            ),
            ({"one.bin": Pointer(oid=one.oid, size=2**21 + 1)}, {"one.bin": "file-size"}),
            ({"two.bin": two}, {"two.bin": "project-size"}),
            ({f"{at:02}": "" for at in range(38)}, {"37": "file-count"}),
        ):
            with pytest.raises(Breach) as breach:
                await clerk.push(edits)
            assert {each.path: each.rule for each in breach.value.violations} == expected
            assert all(f"{path}: " in str(breach.value) for path in expected)
        assert await clerk.remote.head() == head
        await clerk.push({"Plans": None, "plans": "", "one.bin": None, "two.bin": two})
        assert set(await clerk.files()) == {"plans", "two.bin"}

    async def test_large_files_arrive_whole_or_not_at_all_and_stay_in_their_repository(self, office, tmp_path):
        clerk, other, content = await office.alone(), await office.alone(), secrets.token_bytes(1_200_000)
        pointer = Pointer(oid=hashlib.sha256(content).hexdigest(), size=len(content))
        (source := tmp_path / "source").write_bytes(content[::-1])
        with pytest.raises(Problem):
            await clerk.remote.upload({source: pointer})
        with pytest.raises(Breach, match="lfs-missing"):
            await clerk.push({"a.bin": pointer})
        source.write_bytes(content)
        moved = []
        for _ in range(2):
            await clerk.remote.upload({source: pointer}, moved.append)
        assert sum(moved) == len(content)
        [file] = (await clerk.push({"a.bin": pointer})).files
        assert (file.size, await clerk.remote.blob(file.after)) == (len(content), pointers.written(pointer))
        await clerk.remote.download({tmp_path / "copy": pointer})
        assert (tmp_path / "copy").read_bytes() == content
        for call in (
            lambda: other.remote.download({tmp_path / "leak": pointer}),
            lambda: other.remote.blob(file.after),
        ):
            with pytest.raises(Problem):
                await call()
        assert not (tmp_path / "leak").exists()

    async def test_racing_writers_all_get_through_with_compactions_on_the_way(self, office):
        ada = office.forge("ada")
        project = await ada.create("Budget")
        clerks = [office.clerk(ada, project.id, f"Agent {at}") for at in range(6)]

        async def write(at, clerk):
            return [await clerk.save({f"{at}/{turn}": f"{at} {turn}"}, f"{at} {turn}") for turn in range(3)]

        done = await asyncio.gather(*(write(at, clerk) for at, clerk in enumerate(clerks)))
        ledger = await clerks[0].remote.changes(Sieve())
        assert [change.number for change in ledger] == list(range(18, 0, -1))
        assert {(each.number, each.message) for each in ledger} == {(c.number, c.message) for own in done for c in own}
        assert await clerks[0].files() == {f"{at}/{turn}": f"{at} {turn}" for at in range(6) for turn in range(3)}

    async def test_history_outlasts_compaction_and_an_erased_page_does_not(self, office, tmp_path):
        ada = office.forge("ada")
        memory = await ada.own_memory()
        clerk, away = office.clerk(ada, memory), office.clerk(ada, memory)
        scan = await clerk.large(b"\0a scan")
        made = [await clerk.push({"draft.md": "secret 1", "keep.md": "0"}, "Add draft.md, keep.md", key="first")]
        await away.refresh()
        made.append(await clerk.push({"draft.md": None, "pay/bo.md": "secret 1"}, "Bo earns more"))
        made.append(await clerk.push({"pay/bo.md": scan}, "Bo's payslip"))
        made += [await clerk.push({"keep.md": str(at)}, f"Keep {at}") for at in range(1, 9)]
        files = {"pay/bo.md": pointers.written(scan).decode(), "keep.md": "8"}
        await compacted(clerk.remote, made[-1])

        assert await clerk.files() == files
        ledger = await clerk.remote.changes(Sieve())
        assert [each.model_dump(exclude={"commit"}) for each in ledger[::-1]] == [
            each.model_dump(exclude={"commit"}) for each in made
        ]
        assert await clerk.remote.blob(made[0].files[0].after) == b"secret 1"
        assert (await away.save({"unsaved.md": "carried on"})).number == 12

        for _ in range(2):
            await clerk.remote.erase("pay/bo.md")
        with pytest.raises(Problem, match="nothing was erased"):
            await clerk.remote.erase("pay/ob.md")
        assert await away.files() == {"keep.md": "8", "unsaved.md": "carried on"}
        head, ledger = await clerk.remote.head(), (await clerk.remote.changes(Sieve()))[::-1]
        assert (head.number, head.erasures, head.commit) == (13, 1, ledger[-1].commit)
        assert [each.message for each in ledger[:4]] == ["Add (erased), keep.md", "(erased)", "(erased)", "Keep 1"]
        assert {file.path for each in ledger for file in each.files} == {"keep.md", "unsaved.md"}
        assert (ledger[-1].person, ledger[-1].files) == (office.login("ada"), [])
        assert (await clerk.remote.accepted("first")).number == 1
        assert await clerk.remote.blob(made[0].files[1].after) == b"0"
        for call in (
            lambda: clerk.remote.blob(made[0].files[0].after),
            lambda: clerk.remote.download({tmp_path / "scan": scan}),
        ):
            with pytest.raises(Problem):
                await call()
        await clerk.save({"Pay": "its folder has gone with it", "draft.md": "secret 1"})
