"""OpenDocument text, spreadsheets, presentations and drawings. A cell is stored as it is shown."""

import re
from collections.abc import Iterator
from itertools import repeat
from xml.etree.ElementTree import Element, fromstring, iterparse

from app.base.language import tr
from app.documents import layout
from app.documents.kinds.picture import Pictures
from app.documents.package import Package, attribute, beside, tag
from app.documents.reading import Reading
from app.documents.refusals import locked

UNSEEN = frozenset({"tracked-changes", "deletion", "note-citation", "page-number", "page-count", "binary-data",
                    "forms", "ruby-text", "content-validations"})  # fmt: skip
ROW_GROUPS = ("table-header-rows", "table-rows", "table-row-group")
NUMERALS = {"a": "lower_alpha", "A": "upper_alpha", "i": "lower_roman", "I": "upper_roman"}
MOST_COLUMNS, MOST_ROWS = 16384, 2**20


def read(data: bytes, reading: Reading) -> None:
    package = Package(data) if data.startswith(b"PK") else None
    if package and package.xml("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise locked()
    writer = _Writer(package)
    content = writer.parse("content.xml") if package else fromstring(data)
    styles = package.xml("styles.xml") if package and "styles.xml" in package else content
    writer.lists = {attribute(s, "name"): s for root in (styles, content) for s in root.iterfind(".//{*}list-style")}
    for automatic in content.iterfind("{*}automatic-styles"):
        writer.learn_styles(automatic)
    body = content.findall("{*}body/*")[0]
    pictures = Pictures(reading)
    if tag(body) == "spreadsheet":
        for sheet in body.iterfind("{*}table"):
            reading.add(pictures.beside(*writer.finish(writer.text(sheet))), "sheet", attribute(sheet, "name"))
    elif tag(body) in ("presentation", "drawing"):
        for number, slide in enumerate(body.iterfind("{*}page"), 1):
            reading.add(pictures.beside(*writer.finish(writer.text(slide)), number), "slide", number)
    else:
        margins = dict.fromkeys(writer.text(margin) for margin in styles.iterfind(".//{*}master-page/*"))
        reading.add(pictures.beside(*writer.finish(layout.lines([*margins, writer.text(body)]))))
    pictures.note()
    if writer.uncalculated:
        reading.notes.append(tr("Some formulas were never calculated, so they are shown in place of their values."))


class _Writer:
    def __init__(self, package: Package | None) -> None:
        self._package = package
        self.lists: dict[str, Element] = {}
        self._raised: set[str] = set()
        self.uncalculated = False
        self._counts: dict[tuple[str, int], int] = {}
        self._asides: list[str] = []
        self._pictures: list[bytes] = []

    def parse(self, part: str) -> Element:
        """Folds a sheet's plain rows into text as they come, since as a tree they take many times the memory."""
        assert self._package
        spreadsheet = "mimetype" in self._package and b"spreadsheet" in self._package.open("mimetype").read()
        for _, element in iterparse(self._package.open(part)):
            if element.tag.endswith("}automatic-styles"):
                self.learn_styles(element)
            if spreadsheet and element.tag.endswith("}table-row") and not self._has_asides(element):
                row, times = self._row(element), attribute(element, "number-rows-repeated", "1")
                element.clear()
                element.text = layout.table([row])
                element.set("number-rows-repeated", times)
        return element

    def learn_styles(self, styles: Element) -> None:
        self._raised = {
            attribute(style, "name")
            for style in styles
            if any(re.match("super|[1-9]", attribute(look, "text-position")) for look in style)
        }

    def finish(self, text: str) -> tuple[str, list[bytes]]:
        """Adds the notes and comments met since the last call, and gives the pictures."""
        result = layout.lines([*text.split("\n"), *self._asides]), self._pictures
        self._asides, self._pictures = [], []
        return result

    def text(self, element: Element) -> str:
        match tag(element):
            case name if name in UNSEEN or name.endswith("-source"):
                return ""
            case "p" | "h":
                return self._inline(element) + "\n"
            case "s":
                return " " * min(int(attribute(element, "c", "1")), 100)
            case "tab":
                return "\t"
            case "line-break":
                return "\n"
            case "list":
                return self._list(element, "", 1) + "\n"
            case "table":
                shapes = "".join(map(self.text, element.iterfind("{*}shapes")))
                return f"{layout.table(self._rows(element))}\n{shapes}"
            case "note":
                self._asides.append(layout.item("Footnote:", self._children(element)))
            case "notes":
                self._asides.append(layout.item("Notes:", self._children(element)))
            case "annotation":
                said = "".join(self.text(part) for part in element if tag(part) in ("p", "list"))
                self._asides.append(layout.comment(said, element.findtext("{*}creator")))
            case "frame" | "custom-shape":
                if element.find("{*}object") is not None or element.find("{*}table") is not None:
                    element[:] = [part for part in element if tag(part) != "image"]  # only a preview
                if not attribute(element, "anchor-type"):
                    return self._children(element) + "\n"
                self._asides.append(self._children(element))  # it floats, and must not split its sentence
            case "image" | "object" if self._package:
                part = beside("", attribute(element, "href"))
                if f"{part}/content.xml" in self._package:  # a chart with its data, or a formula
                    return "".join(map(self.text, self._package.xml(f"{part}/content.xml").iterfind("{*}body")))
                if part in self._package:
                    self._pictures.append(self._package.open(part).read())
                return self._children(element)
            case _:
                return self._children(element)
        return ""

    def _children(self, element: Element) -> str:
        return "".join(map(self.text, element))

    def _inline(self, element: Element) -> str:
        parts = [(element.text or "").replace("\n", " ")]
        for child in element:
            whole = tag(child) in (*UNSEEN, "s", "tab", "line-break", "note", "annotation") or "drawing" in child.tag
            parts += [self.text(child) if whole else self._inline(child), (child.tail or "").replace("\n", " ")]
        return layout.raised("".join(parts)) if attribute(element, "style-name") in self._raised else "".join(parts)

    def _list(self, element: Element, style: str, level: int) -> str:
        style = attribute(element, "style-name", style)
        levels = self.lists.get(style, ())
        look = next((entry for entry in levels if attribute(entry, "level") == str(level)), Element(""))
        continues = attribute(element, "continue-numbering") == "true" or attribute(element, "continue-list")
        number = self._counts.get((style, level), 0) if continues else int(attribute(look, "start-value", "1")) - 1
        items = []
        for entry in element:
            number = int(attribute(entry, "start-value") or number + 1)
            marker = "-"
            if form := attribute(look, "num-format"):
                count = layout.numeral(number, NUMERALS.get(form, "decimal"))
                marker = attribute(look, "num-prefix") + count + attribute(look, "num-suffix")
            parts = (self._list(part, style, level + 1) if tag(part) == "list" else self.text(part) for part in entry)
            items.append(layout.item(marker, layout.lines(parts)))
        self._counts[style, level] = number
        return layout.lines(items)

    def _rows(self, table: Element) -> Iterator[list[str]]:
        for part in table:
            if tag(part) in ROW_GROUPS:
                yield from self._rows(part)
            elif tag(part) == "table-row":
                row = self._row(part) if len(part) else (part.text or "").split("\t")
                if any(row):
                    yield from repeat(row, min(int(attribute(part, "number-rows-repeated", "1")), MOST_ROWS))

    def _row(self, row: Element) -> list[str]:
        found: dict[int, str] = {}
        column = 0
        for cell in row:
            times = int(attribute(cell, "number-columns-repeated", "1"))
            text = self._children(cell).strip()
            if date := attribute(cell, "date-value"):  # year first, as in `cells`
                text = date.removesuffix("T00:00:00").replace("T", " ")
            elif not len(cell) and not (text := attribute(cell, "value")):
                text = attribute(cell, "formula").removeprefix("of:")
                self.uncalculated |= bool(text)
            if text:
                found.update(dict.fromkeys(range(column, min(column + times, MOST_COLUMNS)), text))
            column += times
        return layout.spread(found)

    @staticmethod
    def _has_asides(row: Element) -> bool:
        return any(not part.tag.endswith("}p") for cell in row for part in cell)
