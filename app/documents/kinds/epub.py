"""E-books: the chapters in reading order."""

from app.base.language import tr
from app.base.problem import Problem
from app.documents.kinds import html
from app.documents.package import Package, beside
from app.documents.reading import Reading


def read(data: bytes, reading: Reading) -> None:
    package = Package(data)
    index = package.xml("META-INF/container.xml").findall(".//{*}rootfile")[0].attrib["full-path"]
    book = package.xml(index)
    parts = {item.get("id"): beside(index, item.attrib["href"]) for item in book.iterfind("{*}manifest/{*}item")}
    chapters = [parts.get(entry.get("idref"), "") for entry in book.iterfind("{*}spine/{*}itemref")]
    if "META-INF/encryption.xml" in package:  # often only fonts are listed
        listed = package.xml("META-INF/encryption.xml").iterfind(".//{*}CipherReference")
        if {beside("", entry.attrib["URI"]) for entry in listed} & set(chapters):
            raise Problem(tr("It is copy-protected (DRM), so only the seller's program can open it."))
    about = [book.iterfind(f"{{*}}metadata//{{*}}{name}") for name in ("title", "creator", "description")]
    reading.add("\n".join(html.to_text(fact.text or "") for facts in about for fact in facts))
    for number, chapter in enumerate(chapters, 1):
        if chapter in package:
            html.read(package.open(chapter).read(), reading)
        else:
            reading.notes.append(tr("Part {number} of the book is missing from the file.", number=number))
