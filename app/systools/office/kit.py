"""The tools that make and change Word, PowerPoint and PDF files. The work itself is done in the worker."""

import asyncio
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from app.agent.grants import ATTACHMENT, meant_folders
from app.agent.guard import inside
from app.agent.tools import Action, Scope, Tool
from app.base.language import tr
from app.base.problem import Problem
from app.desktop.region import locale_tag
from app.documents.formats import BINARY_SUFFIXES
from app.protocol.grants import READ
from app.protocol.tasks import Effect
from app.systools.bench import Bench

MOST_CHARACTERS = 500_000
LONGEST_QUOTE = 10_000
LONGEST_PREVIEW = 4000
TEMPLATES = {".docx": (".docx", ".dotx"), ".pptx": (".pptx", ".potx"), ".pdf": (".pdf",)}
NO_TEMPLATE = ("none", "null", "default", "n/a")
WORD = re.compile("template|模板", re.IGNORECASE)
UNNAMED = re.compile(r"((our|the|my) )?(company )?template|(公司的?)?模板", re.IGNORECASE)


def tools(bench: Bench) -> list[Tool]:
    office = Office(bench)
    every = (
        office.create_document,
        office.create_slides,
        office.edit_document,
        office.add_to_document,
        office.remove_from_document,
    )
    return [
        Tool(Effect.WRITE, each, bench.tracking.check, _spot if "create" in each.__name__ else None) for each in every
    ]


@dataclass(frozen=True)
class Office:
    bench: Bench

    async def create_document(self, scope: Scope, path: str, content: str, template: str = "") -> Action:
        """Make a Word (.docx) or PDF (.pdf) file from Markdown. `content`: the whole text, with a `# Title`, headings,
        lists, tables, ![caption](picture file) and charts. A page holds about 400 words. A chart is a fenced block:
        ```chart column (or bar, stacked, line, pie), then a line `title: …`, then a table of labels and figures.
        `template`: the person's .docx or .dotx, or a PDF letterhead for a PDF, if they name one."""
        return await self._create(scope, _named(scope, path, (".docx", ".pdf")), content, template)

    async def create_slides(self, scope: Scope, path: str, content: str, template: str = "") -> Action:
        """Make a PowerPoint (.pptx) file from Markdown. `content`: `# Title` and a line under it make the first slide,
        and each `## Heading` one more, with up to six bullets, a table, a picture or a chart as in create_document.
        A line `Notes: …` ends a slide with speaker notes. `template`: the person's .pptx or .potx, if they name one."""
        return await self._create(scope, _named(scope, path, (".pptx",)), content, template)

    async def edit_document(self, scope: Scope, path: str, old: str, new: str, which: str = "") -> Action:
        """Replace text in a Word or PowerPoint file, keeping its formatting. Read the file first. `old`: the words as
        they stand there, enough of them to mean one place. `which`: only after several places were listed, the number
        of one, or "all"."""
        _check_length(LONGEST_QUOTE, old, new)
        request = {"old": old, "new": new, "which": which}
        return await self._edit(scope, path, "replace", request, tr("Replace: {old}\nWith: {new}", old=old, new=new))

    async def add_to_document(self, scope: Scope, path: str, content: str, after: str = "", which: str = "") -> Action:
        """Add paragraphs, table rows or slides to a Word or PowerPoint file. `content`: Markdown; rows as `| a | b |`,
        a slide under `## Heading`. `after`: words of the paragraph or row that it follows, or a slide's number; without
        it, at the end."""
        _check_length(LONGEST_QUOTE, after)
        pictures = await self._pictures(scope, content)
        request = {
            "content": content,
            "after": after,
            "which": which,
            "pictures": pictures,
            "locale": await asyncio.to_thread(locale_tag),
        }
        where = tr("Add after: {after}", after=after) if after else tr("Add at the end")
        return await self._edit(scope, path, "add", request, f"{where}\n{content}")

    async def remove_from_document(
        self, scope: Scope, path: str, what: Literal["paragraph", "row", "slide"], text: str, which: str = ""
    ) -> Action:
        """Remove a paragraph, table row or slide from a Word or PowerPoint file. `text`: words in it, or a slide's
        number."""
        _check_length(LONGEST_QUOTE, text)
        previews = {
            "paragraph": tr("Remove the paragraph: {text}", text=text),
            "row": tr("Remove the row: {text}", text=text),
            "slide": tr("Remove the slide: {text}", text=text),
        }
        return await self._edit(scope, path, "remove", {"what": what, "text": text, "which": which}, previews[what])

    async def _create(self, scope: Scope, file: Path, content: str, template: str) -> Action:
        pictures = await self._pictures(scope, content)
        template, suffix = "" if template.strip().lower() in NO_TEMPLATE else template.strip(), file.suffix.lower()
        base = await asyncio.to_thread(_template, scope, template, suffix)
        if base and suffix == ".pdf" != base[0].suffix.lower():
            raise Problem("A PDF takes only a PDF letterhead as its template. Make a .docx on this template instead.")
        remark = f"No template for {suffix} files was found, so it has Deskhand's own look. Say so."
        request = {
            "content": content,
            "suffix": suffix,
            "template": str(base[0]) if base else "",
            "pictures": pictures,
            "locale": await asyncio.to_thread(locale_tag),
            "author": self.bench.session.name() or "",
        }
        sources = [*base, *map(Path, pictures.values())]
        return await self.bench.saving.create(
            scope,
            file,
            "making.create:make",
            request,
            sources,
            content[:LONGEST_PREVIEW],
            remark if template and not base else "",
        )

    async def _edit(self, scope: Scope, path: str, job: str, request: dict[str, Any], preview: str) -> Action:
        file = scope.path(path)
        if file.suffix.lower() == ".pdf":
            raise Problem(tr("A PDF cannot be edited. Change the file that it was made from, or make a new one."))
        sources = [*map(Path, request.get("pictures", {}).values())]
        request = {**request, "author": self.bench.session.name() or ""}
        return await self.bench.saving.edit(
            scope, file, f"editing.edit:{job}", request, sources, preview[:LONGEST_PREVIEW]
        )

    async def _pictures(self, scope: Scope, content: str) -> dict[str, str]:
        """The file that each picture's name means. The worker opens no other."""
        _check_length(MOST_CHARACTERS, content)
        names = await self.bench.workshop.do("making.create:pictures", {"content": content}) if "![" in content else []
        if address := next((it for it in names if re.match(r"\w{2,}:|//", it)), None):
            raise Problem(f"Pictures come from files on this computer, and {address[:200]} is none. Leave it out.")
        return {name: str(scope.path(name)) for name in names}


def _template(scope: Scope, text: str, suffix: str) -> list[Path]:
    """People say "our template" for one that they attached, or else the one in the folder."""
    if not UNNAMED.fullmatch(text):
        return [scope.path(text)] if text else []
    attached = [Path(it.target) for it in scope.grants if it.source == ATTACHMENT and it.allows == READ and it.target]
    folders = [scope.guard.resolve(str(each)) for each in meant_folders(scope.grants)]
    lying = [it for each in folders if each.is_dir() for it in each.iterdir() if not scope.guard.protects(it)]
    templates = [it for it in dict.fromkeys((*attached, *lying)) if _is_template(it)]
    fitting = [it for it in templates if it.suffix.lower() in TEMPLATES[suffix]]
    fitting = [it for it in fitting if it in attached] or fitting
    # Often there is one for slides and none for text, which is no reason to ask.
    if len(fitting) > 1 or not templates:
        names = f" These are there: {', '.join(sorted(each.name for each in fitting))}." * bool(fitting)
        raise Problem(f"It is not clear which file the template is. Ask the person, or give its name.{names}")
    return [scope.path(str(each)) for each in fitting]


def _is_template(file: Path) -> bool:
    suffix = file.suffix.lower()
    named = suffix in TEMPLATES and WORD.search(file.stem)
    return file.name[0] not in ".~" and bool(named or suffix in (".dotx", ".potx"))


def _spot(request: str) -> dict[str, list[str]]:
    """A small model would make a file name up."""
    files = re.findall(r"[\w.-]+\.(?:[dp]otx|docx|pptx)", request.rpartition("]\n")[2])
    return {"template": [*files, *WORD.findall(request)[:1]] if WORD.search(request) or "otx" in request else [""]}


def _named(scope: Scope, path: str, suffixes: tuple[str, ...]) -> Path:
    file = scope.path(path)
    if file.is_dir():
        raise Problem(f"{file} is a folder. Give a name for the new file.")
    if file.is_file():  # it is to be called after what it is made from, whose folder need not be granted
        granted = any(inside(file, each) for each in meant_folders(scope.grants))
        file = scope.guard.resolve(path, scope.base) if Path(path).name == path and not granted else file
        return file if file.suffix.lower() in suffixes else file.with_suffix(suffixes[0])
    if file.suffix.lower() in suffixes:
        return file
    if file.suffix.lower() in (*BINARY_SUFFIXES, ".md", ".txt", ".csv", ".html"):
        raise Problem(f"This tool makes {' and '.join(suffixes)} files, so the name must end in that way.")
    return scope.path(f"{path}{suffixes[0]}")


def _check_length(most: int, *texts: str) -> None:
    if any(len(text) > most for text in texts):
        raise Problem(f"That is longer than {most:,} characters, which is the limit. Do it in parts.")
