"""An existing workbook as its XML parts. Those that are not changed are written back byte for byte."""

import io
import posixpath
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree  # type: ignore[import-untyped]

from app.base.language import tr
from app.base.problem import Problem
from app.documents.extract import load
from app.documents.formats import identify
from app.documents.kinds.xlsx import BOOK
from app.documents.package import beside
from app.documents.refusals import MB, limit

Element = Any
MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
LINK = f"{{{OFFICE}}}id"
RELATIONS = "http://schemas.openxmlformats.org/package/2006/relationships"
TYPES = "[Content_Types].xml"
SPREADSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml"
MOST_XML_BYTES = 40 * MB
ORDER = """
    fileVersion fileSharing workbookPr workbookProtection bookViews sheets functionGroups externalReferences
    definedNames calcPr oleSize customWorkbookViews pivotCaches smartTagPr smartTagTypes webPublishing fileRecoveryPr
    numFmts fonts fills borders cellStyleXfs cellXfs cellStyles dxfs tableStyles colors sheetPr dimension sheetViews
    sheetFormatPr cols sheetData sheetCalcPr sheetProtection protectedRanges scenarios autoFilter sortState
    dataConsolidate customSheetViews mergeCells phoneticPr conditionalFormatting dataValidations hyperlinks
    printOptions pageMargins pageSetup headerFooter rowBreaks colBreaks customProperties cellWatches ignoredErrors
    smartTags drawing legacyDrawing legacyDrawingHF drawingHF picture oleObjects controls webPublishItems tableParts
    webPublishObjects extLst
"""
"""Of the children of a workbook, of its styles and of a sheet. Excel calls a file damaged that has another."""


class Book:
    def __init__(self, path: Path) -> None:
        data = load(path)
        if not data or identify(data, path.suffix.lower()) != "xlsx":
            raise Problem(tr("{name} is no Excel workbook of today's kind. Save it as .xlsx first.", name=path.name))
        with ZipFile(io.BytesIO(data)) as archive:
            size = sum(each.file_size for each in archive.infolist() if each.filename.endswith(".xml"))
            limit(size, MOST_XML_BYTES, tr("MB unpacked for a workbook that is changed"), per=MB)
            self.parts = {name: archive.read(name) for name in archive.namelist()}
        self._trees: dict[str, tuple[Element, int]] = {}
        if not self.xml(BOOK).tag.startswith(MAIN):
            raise Problem(
                tr("{name} is saved as Strict Open XML. Save it as an ordinary Excel workbook first.", name=path.name)
            )

    def xml(self, part: str) -> Element:
        if part not in self._trees:
            root = etree.fromstring(self.parts[part], etree.XMLParser(resolve_entities=False))
            self._trees[part] = root, hash(_bytes(root))
        return self._trees[part][0]

    def sheets(self) -> dict[str, str]:
        """The part of each sheet that has cells."""
        parts = {identity: part for identity, kind, part in self.related(BOOK) if kind == "worksheet"}
        return {it.get("name"): parts[it.get(LINK)] for it in self.entries() if it.get(LINK) in parts}

    def entries(self) -> list[Element]:
        return list(self.xml(BOOK).iterfind("{*}sheets/{*}sheet"))

    def related(self, part: str) -> Iterator[tuple[str, str, str]]:
        """As `Package.related`, with the links that were added."""
        for link in self.xml(_listing(part)) if _listing(part) in self.parts else ():
            if (target := beside(part, link.get("Target", ""))) in self.parts and link.get("TargetMode") != "External":
                yield link.get("Id"), link.get("Type").rpartition("/")[2], target

    def of_kind(self, part: str, kind: str) -> list[str]:
        return [target for _, found, target in self.related(part) if found == kind]

    def of_type(self, ending: str) -> list[str]:
        named = (it.get("PartName", "")[1:] for it in self.xml(TYPES) if it.get("ContentType", "").endswith(ending))
        return [part for part in named if part in self.parts]

    def add(self, owner: str, kind: str, content_type: str, root: Element) -> tuple[str, str]:
        """Gives the new part, and the id by which its owner refers to it."""
        taken = {name.lower() for name in self.parts}
        part = next(name for number in count(1) if (name := f"xl/{kind}s/{kind}{number}.xml") not in taken)
        self.parts[part] = _bytes(root)
        types = self.xml(TYPES)
        etree.SubElement(types, types.tag.replace("Types", "Override"), PartName=f"/{part}", ContentType=content_type)
        self.parts.setdefault(_listing(owner), f'<Relationships xmlns="{RELATIONS}"/>'.encode())
        links = self.xml(_listing(owner))
        used = {each.get("Id") for each in links}
        identity = next(name for number in count(1) if (name := f"rId{number}") not in used)
        target = posixpath.relpath(part, posixpath.dirname(owner))
        etree.SubElement(links, f"{{{RELATIONS}}}Relationship", Id=identity, Type=f"{OFFICE}/{kind}", Target=target)
        return part, identity

    def remove(self, owner: str, start: str) -> bool:
        """The parts whose names begin so, and the owner's links to them."""
        gone = [part for part in self.parts if part.startswith(start)]
        for part in gone:
            del self.parts[part]
        for root, key, base in ((self.xml(TYPES), "PartName", ""), (self.xml(_listing(owner)), "Target", owner)):
            for entry in [it for it in root if beside(base, it.get(key, "")) in gone]:
                root.remove(entry)
        return bool(gone)

    def save(self, out: Path) -> None:
        with ZipFile(out, "w", ZIP_DEFLATED) as archive:
            for part, content in self.parts.items():
                root, before = self._trees.get(part, (None, 0))
                now = content if root is None else _bytes(root)
                archive.writestr(part, content if hash(now) == before else now)


def child(parent: Element, name: str) -> Element:
    """Made in its right place if it is missing."""
    found = parent.find(MAIN + name)
    if found is None:
        later = ORDER.split()[ORDER.split().index(name) :]
        at = next((at for at, it in enumerate(parent) if str(it.tag).removeprefix(MAIN) in later), len(parent))
        parent.insert(at, found := parent.makeelement(MAIN + name))
    return found


def appended(parent: Element, element: Element) -> int:
    """Gives its index in a list that states its length."""
    parent.append(element)
    parent.set("count", str(len(parent)))
    return len(parent) - 1


def _listing(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _bytes(root: Element) -> bytes:
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True))
