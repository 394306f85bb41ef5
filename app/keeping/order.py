"""An erasing that was asked for. It is on disk until it is complete, so that no kill leaves one half done."""

from datetime import date

from pydantic import ValidationError

from app.base.database import StorageProblem, storage_problem
from app.base.durable import write_durably
from app.base.language import tr
from app.base.paths import Paths
from app.protocol.wire import Data

FORMAT = 1


class Order(Data):
    format: int = FORMAT
    owner: str
    audit_from: date | None
    """The audit lines from this day on stay."""
    costs_from: date | None
    """So do the sums of the costs, on which the company's budgets rest."""
    keys: list[str]
    """The keyring's entries that have yet to go."""

    def write(self, paths: Paths) -> None:
        try:
            write_durably(paths.erasing, self.model_dump_json().encode())
        except OSError as error:
            raise storage_problem(paths.erasing, error) from error

    @classmethod
    def read(cls, paths: Paths) -> "Order":
        try:
            if (order := cls.model_validate_json(paths.erasing.read_bytes())).format == FORMAT:
                return order
        except ValidationError:
            pass
        raise StorageProblem(
            tr(
                "An erasing is unfinished, and {path} is damaged or from a newer Deskhand. Remove that file, and erase "
                "your data again.",
                path=paths.erasing,
            )
        )
