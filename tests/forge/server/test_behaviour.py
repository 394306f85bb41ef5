import asyncio
import gzip

from tests.forge.behaviour import ForgeBehaviour


class TestOverHttpOnPostgresAndS3(ForgeBehaviour):
    async def test_the_replica_parses_what_is_pushed(self, office, tmp_path):
        clerk = await office.alone()
        await clerk.push({"lease.txt": await clerk.large(b"The rent is due in May.")})
        async with asyncio.timeout(90):
            while not (found := (await clerk.remote.parses(0)).found):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        await clerk.remote.text(found[0].key, tmp_path / "text")
        assert b"The rent is due in May." in gzip.decompress((tmp_path / "text").read_bytes())
