"""Opening the stores that the settings name, with secrets from the environment."""

import os
import ssl
from pathlib import Path
from urllib.parse import unquote, urlsplit

from app.base.language import tr
from app.base.problem import Problem
from app.base.web import LOOPBACK
from app.forge.folder import Folder
from app.forge.server.postgres import Postgres, Where
from app.forge.server.s3 import Bucket
from app.forge.server.settings import CellSettings, Stores
from app.forge.server.signing import Signer
from app.forge.sqlite import Sqlite

PREFIX = "FORGE_"


class Secrets:
    """`FORGE_CELL_NAME` counts before `FORGE_NAME`. With `_FILE` behind it, either names a file with the value."""

    def __init__(self) -> None:
        self._values = {name: value for name, value in os.environ.items() if name.startswith(PREFIX)}

    def withhold(self) -> None:
        """From the workers, which open what people have uploaded."""
        for name in self._values:
            os.environ.pop(name, None)

    def get(self, part: str, name: str) -> str | None:
        for variable in (f"{PREFIX}{part.upper().replace('-', '_')}_{name}", f"{PREFIX}{name}"):
            if value := self._values.get(variable):
                return value
            if file := self._values.get(f"{variable}_FILE"):
                try:
                    return Path(file).read_text(encoding="utf-8-sig").strip()
                except (OSError, UnicodeDecodeError):
                    raise Problem(
                        tr("The file that {variable}_FILE names cannot be read.", variable=variable)
                    ) from None
        return None

    def needed(self, part: str, name: str) -> str:
        if value := self.get(part, name):
            return value
        raise Problem(
            tr(
                "The bucket of the cell {part} needs {prefix}{name} or {prefix}{name}_FILE in the environment.",
                part=part,
                prefix=PREFIX,
                name=name,
            )
        )


def database(part: str, stores: Stores, file: str, secrets: Secrets, connections: int) -> Postgres | Sqlite:
    if not stores.database:
        assert stores.folder
        stores.folder.mkdir(0o700, parents=True, exist_ok=True)
        return Sqlite(stores.folder / file)
    parts = urlsplit(stores.database)
    host, user, name = parts.hostname or "", unquote(parts.username or ""), unquote(parts.path[1:])
    plain = bool(parts.query) or host in [each.strip("[]") for each in LOOPBACK]
    tls = None if plain else ssl.create_default_context()
    return Postgres(
        Where(host, parts.port or 5432, user, name, secrets.get(part, "DATABASE_PASSWORD"), tls), connections
    )


def objects(name: str, cell: CellSettings, secrets: Secrets) -> Bucket | Folder:
    if not cell.bucket:
        assert cell.folder
        return Folder(cell.folder / "objects")
    signer = Signer(cell.region, secrets.needed(name, "S3_KEY_ID"), secrets.needed(name, "S3_SECRET"))
    return Bucket(cell.bucket_inside or cell.bucket, signer, cell.bucket)
