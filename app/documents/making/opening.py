"""Opens Word and PowerPoint files, templates included, and Deskhand's own from `resources/templates`."""

import io
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from app.base.language import tr
from app.base.paths import RESOURCES
from app.base.problem import Problem
from app.documents.extract import failures_as_damage, load
from app.documents.formats import identify
from app.documents.making.markup import Element, find, first, read
from app.documents.package import Package

TEMPLATES = RESOURCES / "templates"
NAMES = {"docx": "Word", "pptx": "PowerPoint"}
WORD_TYPES = "application/vnd.openxmlformats-officedocument.wordprocessingml"
SLIDE_TYPES = "application/vnd.openxmlformats-officedocument.presentationml"
DIAGRAM_TYPES = (
    "application/vnd.openxmlformats-officedocument.drawingml.diagramData+xml",
    "application/vnd.ms-office.drawingml.diagramDrawing+xml",
)


def office_file(path: str, kinds: Iterable[str] = NAMES) -> tuple[str, bytes]:
    """Its kind and its bytes."""
    file = Path(path)
    try:
        data = load(file)
        with failures_as_damage():
            kind = identify(data, file.suffix.lower())
            if f"{kind}x" in kinds:
                raise Problem(
                    tr(
                        "It is in the old format. Save it as .{kind}x in {names} first.",
                        kind=kind,
                        names=NAMES[f"{kind}x"],
                    )
                )
            if kind not in kinds:
                raise Problem(
                    tr("It is not a {names} file.", names=tr(" or ").join(f"{NAMES[each]} (.{each})" for each in kinds))
                )
            if b"purl.oclc.org/ooxml" in Package(data).open("_rels/.rels").read():
                raise Problem(
                    tr("It is saved as Strict Open XML. Save it as an ordinary .{kind} file first.", kind=kind)
                )
    except Problem as problem:
        raise Problem(f"{file.name}: {problem}") from None
    return kind, data


def own_template(name: str) -> bytes:
    folder = TEMPLATES / name
    with ZipFile(data := io.BytesIO(), "w") as package:
        for file in folder.rglob("*"):
            if file.is_file():
                package.write(file, file.relative_to(folder).as_posix())
        package.write(TEMPLATES / "theme.xml", f"{'word' if name == 'document' else 'ppt'}/theme/theme1.xml")
    return data.getvalue()


def open_word(data: bytes) -> Any:
    """python-docx by itself opens neither templates nor files with macros, and leaves footnotes unparsed."""
    from docx.opc.part import PartFactory, XmlPart
    from docx.package import Package as WordPackage
    from docx.parts.document import DocumentPart

    macros = (
        f"application/vnd.ms-word.{it}.main+xml" for it in ("document.macroEnabled", "template.macroEnabledTemplate")
    )
    types = PartFactory.part_type_for
    types.update(dict.fromkeys((f"{WORD_TYPES}.template.main+xml", *macros), DocumentPart))
    types.update(dict.fromkeys((f"{WORD_TYPES}.footnotes+xml", f"{WORD_TYPES}.endnotes+xml", *DIAGRAM_TYPES), XmlPart))
    with failures_as_damage():
        package: Any = WordPackage.open(io.BytesIO(data))
        return package.main_document_part.document


def open_slides(data: bytes) -> Any:
    from pptx.opc.package import PartFactory, XmlPart
    from pptx.package import Package as SlidePackage
    from pptx.parts.presentation import PresentationPart

    macros = (f"application/vnd.ms-powerpoint.{it}.macroEnabled.main+xml" for it in ("template", "slideshow"))
    PartFactory.part_type_for.update(dict.fromkeys(macros, PresentationPart) | dict.fromkeys(DIAGRAM_TYPES, XmlPart))
    with failures_as_damage():
        return SlidePackage.open(io.BytesIO(data)).presentation_part.presentation


def kind_of(link: Any) -> str:
    return str(link.reltype).rpartition("/")[2]


def related(part: Any, *kinds: str) -> list[Any]:
    return [link.target_part for link in part.rels.values() if kind_of(link) in kinds and not link.is_external]


def links_of(part: Any) -> Any:
    """Of a part, or of a whole package."""
    return part.rels if hasattr(part, "rels") else part._rels


def unlink(part: Any, *kinds: str) -> None:
    """A part to which nothing links is not saved."""
    links = links_of(part)
    for name in [name for name, link in links.items() if kind_of(link) in kinds]:
        links.pop(name)


def links_in(element: Element) -> set[str]:
    return set(find(element, "descendant-or-self::*/@r:* | .//@*[local-name()='relid']"))


def theme_of(part: Any) -> Element:
    themes = related(part, "theme")
    return read(themes[0].blob if themes else (TEMPLATES / "theme.xml").read_bytes())


def theme_font(theme: Element, heading: bool) -> str:
    return str(first(theme, f".//a:{'major' if heading else 'minor'}Font/a:latin/@typeface", ""))


def begin_afresh(file: Any, content_type: str, title: str, author: str, language: str) -> None:
    """Makes a document of a template, without its macros or what it says about itself."""
    file.part._content_type = content_type
    unlink(file.part, "vbaProject", "keyMapCustomizations")
    unlink(file.part.package, "thumbnail", "core-properties", "extended-properties", "origin")
    facts = file.core_properties
    facts.title, facts.author, facts.last_modified_by, facts.language = title, author, author, language
    facts.created = facts.modified = datetime.now(UTC).replace(tzinfo=None)
