"""Tools for tables and workbooks. The work is done in `app.documents.tables`, in the worker."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from app.agent.passages import cut, tokens
from app.agent.tools import Action, Result, Scope, Texts, Tool
from app.agent.versions import version
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.tasks import Effect
from app.systools.bench import Bench
from app.systools.tables.inputs import Inputs

Entry = Annotated[str | None, BeforeValidator(lambda value: str(value).upper() if isinstance(value, bool) else value)]
Chart = Literal["column", "bar", "line", "pie"]
EDITABLE = (".xlsx", ".xlsm", ".xltx", ".xltm")
MOST_PREVIEWED = 4000
CALLED_FOR_BY = {
    "sheet": r"\b(sheet|tab)\b|工作表",
    "template": r"template|\.xltx|模板",
    "path": r"\.xlsx|called|named|save|命名|保存",
    "read_as": r"decimal|first|skip|keep|fill|line|means|as text|count|add",
}


def tools(bench: Bench) -> list[Tool]:
    tables, check = Tables(bench), bench.tracking.check
    return [
        Tool(Effect.WRITE, tables.total_tables, check, _unasked),
        Tool(Effect.READ, tables.describe_tables, spot=partial(_unasked, among=("sheet", "read_as"))),
        Tool(Effect.READ, tables.query_tables, spot=partial(_unasked, among=("sheet", "read_as"))),
        Tool(Effect.WRITE, tables.create_workbook, check, partial(_unasked, among=("template", "read_as"))),
        Tool(Effect.WRITE, tables.edit_workbook, check),
    ]


@dataclass(frozen=True)
class Tables:
    bench: Bench

    async def total_tables(
        self,
        scope: Scope,
        by: str,
        column: str = "",
        files: Texts | None = None,
        workbook: bool = False,
        chart: bool = False,
        path: str = "",
        template: str = "",
        sheet: str = "",
        read_as: Texts | None = None,
    ) -> Action:
        """Total Excel or CSV sheets by a column or by month, and if asked save that as a workbook with a chart.
        column: what to add up, by default the amounts. Leave files out for the attached files or folder."""
        inputs = await asyncio.to_thread(Inputs.of, scope, files or [])
        request = {"by": by, "column": column, "sheet": sheet, "read_as": read_as or []}
        if not (workbook or chart or path or template):
            return self._read(
                scope, tr("Total {title} by {by}", title=inputs.title, by=by), "totals:run", inputs, request
            )
        name = path or " ".join(re.sub(r"[^\w ,&-]", " ", f"Totals by {by[:60]}").split())
        return await self._create(scope, name, template, "totals:run", inputs, request | {"save": True, "chart": chart})

    async def describe_tables(
        self, scope: Scope, files: Texts | None = None, sheet: str = "", read_as: Texts | None = None
    ) -> Action:
        """List the tables and columns in Excel or CSV files. files: names, folders or patterns."""
        inputs = await asyncio.to_thread(Inputs.of, scope, files or [])
        request = {"sheet": sheet, "read_as": read_as or []}
        return self._read(scope, tr("Look at {title}", title=inputs.title), "query:describe", inputs, request)

    async def query_tables(
        self, scope: Scope, sql: str, files: Texts | None = None, sheet: str = "", read_as: Texts | None = None
    ) -> Action:
        """Calculate over Excel or CSV files with one DuckDB SELECT. Files of the same shape are the one table `data`,
        which also has the columns file, sheet and line."""
        inputs = await asyncio.to_thread(Inputs.of, scope, files or [])
        request = {"sql": sql, "sheet": sheet, "read_as": read_as or []}
        return self._read(scope, tr("Calculate over {title}", title=inputs.title), "query:run", inputs, request)

    async def create_workbook(
        self,
        scope: Scope,
        path: str,
        rows: list[list[Entry]] | None = None,
        sql: str = "",
        files: Texts | None = None,
        title: str = "",
        formulas: dict[str, str] | None = None,
        total: bool = False,
        chart: Chart | None = None,
        template: str = "",
        read_as: Texts | None = None,
    ) -> Action:
        """Make a new Excel workbook from rows (header first, dates as 2025-01-31) or from sql over files.
        formulas adds columns: {"Cost": "=[Qty]*[Price]"}."""
        inputs = await asyncio.to_thread(Inputs.of, scope, files or []) if sql else Inputs(scope)
        request: dict[str, Any] = {"rows": rows or [], "sql": sql, "read_as": read_as or [], "formulas": formulas or {}}
        request |= {"name": title or Path(path).stem, "title": title, "total": total, "chart": chart or ""}
        return await self._create(scope, path, template, "making:create", inputs, request)

    async def edit_workbook(
        self,
        scope: Scope,
        path: str,
        sheet: str = "",
        cells: dict[str, Entry] | None = None,
        formulas: dict[str, str] | None = None,
        rows: list[list[Entry]] | None = None,
        sql: str = "",
        files: Texts | None = None,
        chart: Chart | None = None,
        read_as: Texts | None = None,
    ) -> Action:
        """Change an existing Excel workbook: set cells {"B2": "45"} or formulas {"D2:D9": "=B2*C2"}, or add rows.
        A new sheet name adds a sheet, from rows (header first) or sql."""
        file = scope.path(path)
        if file.suffix.lower() not in EDITABLE:
            raise Problem(
                f"Only .xlsx and .xlsm workbooks can be changed with all else kept, so {file.name} was left alone. "
                "The person can save it as .xlsx, or create_workbook with sql copies its records into a new one."
            )
        inputs = await asyncio.to_thread(Inputs.of, scope, files or [str(file)]) if sql else Inputs(scope)
        if inputs.obstacle:
            return self._read(scope, tr("Look at {title}", title=inputs.title), "", inputs, {})
        request = {"cells": cells or {}, "formulas": formulas or {}, "rows": rows or [], "sql": sql}
        request |= {"chart": chart or "", "sheet": sheet, "read_as": read_as or []}
        sources = [each for each in inputs.files if each != file]
        job, preview = "tables.editing:edit", _preview(request)
        action = await self.bench.saving.edit(scope, file, job, request | inputs.request(), sources, preview)
        return self._noting(scope, action, sources)

    def _read(self, scope: Scope, title: str, job: str, inputs: Inputs, request: dict[str, Any]) -> Action:
        async def run() -> Result:
            if inputs.obstacle:
                raise Problem(inputs.obstacle)
            reply = await self.bench.workshop.do(f"tables.{job}", request | inputs.request(), scope.run.progress)
            return Result(text=_fitted(reply["lines"], reply["notes"], reply.get("more", False), scope.room))

        action = Action(
            title[:120],
            inputs.targets,
            run,
            takes=list(inputs.files),
            effect=Effect.READ,
            seconds=self.bench.saving.seconds(),
        )
        return self._noting(scope, action, [] if inputs.obstacle else list(inputs.files))

    async def _create(
        self, scope: Scope, path: str, template: str, job: str, inputs: Inputs, request: dict[str, Any]
    ) -> Action:
        if inputs.obstacle:
            return self._read(scope, tr("Look at {title}", title=inputs.title), "", inputs, {})
        stem = re.sub(r"\.(xls[xm]?|csv|ods)$", "", path.strip(), flags=re.IGNORECASE)
        wanted = scope.path(f"{stem}Workbook.xlsx" if stem[-1:] in ("", "/") else f"{stem}.xlsx")
        model = scope.path(template) if template else None
        own = await self.bench.saving.free(scope, wanted)
        inputs.files = {
            file: found for file, found in inputs.files.items() if file != model and not (found and file == own)
        }
        sources = [*inputs.files, *filter(None, [model])]
        request = request | inputs.request() | {"template": str(model or "")}
        action = await self.bench.saving.create(scope, wanted, f"tables.{job}", request, sources, _preview(request))
        return self._noting(scope, action, [each for each in sources if each != own])

    def _noting(self, scope: Scope, action: Action, files: Sequence[Path]) -> Action:
        """The conversation has read these files, which counts for local only and for later changes to them."""
        seen = self.bench.tracking.seen

        async def run() -> Result:
            for file in files:
                if (now := await version(file)) != seen.version(scope.run, file):
                    seen.note(scope.run, file, now)
            return await action.run()

        return replace(action, run=run)


def _unasked(request: str, among: Iterable[str] = tuple(CALLED_FOR_BY)) -> dict[str, list[str]]:
    """Holds empty the arguments that a small model would fill with any word of the request."""
    return {name: [""] for name in among if not re.search(CALLED_FOR_BY[name], request, re.IGNORECASE)}


def _preview(request: dict[str, Any]) -> str:
    """For the card that asks."""
    lines = [f"{key}: {request[key]}" for key in ("sheet", "by", "column", "sql") if request.get(key)]
    lines += [f"{place}: {text or ''}" for key in ("cells", "formulas") for place, text in request.get(key, {}).items()]
    lines += [" | ".join(cell or "" for cell in row) for row in request.get("rows", ())]
    return cut("\n".join(lines), MOST_PREVIEWED)


def _fitted(lines: list[str], notes: list[str], more: bool, room: int) -> str:
    """The notes get a third of the room, and what the lines leave."""
    shown = _within(lines, room - min(room // 3, tokens("\n".join(notes))) - 50)
    if more or len(shown) < len(lines):
        shown.append("[There is more. Ask for less, or have it saved as a workbook.]")
    noted = _within(notes, room - tokens("\n".join(shown)) - 20)
    if left := len(notes) - len(noted):
        noted.append(f"[{left} more such notes. describe_tables on fewer files shows them.]")
    return "\n".join([*shown, *noted])


def _within(lines: list[str], room: int) -> list[str]:
    kept: list[str] = []
    for line in lines:
        if (needed := tokens(line) + 1) > room:
            return kept or [cut(line, room)]
        kept.append(line)
        room -= needed
    return kept
