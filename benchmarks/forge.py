"""A team's server on real PostgreSQL (with fsync) and SeaweedFS: `python -m benchmarks.forge [push|writers|costs]`."""

import argparse
import asyncio
import tempfile
from pathlib import Path

from benchmarks import forge_costs, forge_push, forge_writers
from tests.support.company import provider
from tests.support.forge_server import TeamForge
from tests.support.forge_server_stores import Buckets, Database

PARTS = {"push": forge_push, "writers": forge_writers, "costs": forge_costs}


async def measure(part, site):
    try:
        await part.measure(site)
    finally:
        await site.close_clients()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(PARTS), type=PARTS.__getitem__)
    parts = parser.parse_args().parts or PARTS.values()
    with Buckets() as buckets, Database(durable=True) as database, provider() as issuer:
        for part in parts:
            print(f"\n{part.__doc__.splitlines()[0]}")
            with (
                tempfile.TemporaryDirectory(prefix="deskhand-forge-") as folder,
                TeamForge(Path(folder), issuer, (database, buckets)) as site,
            ):
                asyncio.run(measure(part, site))


if __name__ == "__main__":
    main()
