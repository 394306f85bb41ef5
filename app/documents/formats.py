"""Which module of `kinds` reads a file. The content decides, as names are often wrong."""

import io
import re

from app.base.language import tr
from app.base.problem import Problem
from app.documents.refusals import MB, MOST_UNPACKED_BYTES, damaged, limit, locked, unsupported

_READ = """
    .pdf .doc .dot .docx .docm .dotx .dotm .xls .xlt .xlsx .xlsm .xltx .xltm .ppt .pps .pptx .pptm .ppsx .ppsm
    .potx .potm .odt .ott .ods .ots .odp .otp .odg .rtf .epub .msg
    .png .jpg .jpeg .jfif .gif .bmp .tif .tiff .webp .heic .heif .avif .jp2
"""
_NOT_READ = """
    .xlsb .pages .numbers .wps .et .dps .vsd .vsdx .mpp .one .xps .ofd .hwp .djvu .mobi .pst .ost .mdb .accdb
    .sqlite .zip .7z .rar .gz .bz2 .xz .tar .ico .psd .exe .dll
"""
_RECORDINGS = ".mp3 .m4a .aac .wav .ogg .oga .opus .flac .wma .amr .aif .aiff .caf .mp4 .m4v .mov .3gp .mkv .avi .webm"
READ_SUFFIXES = frozenset(_READ.split())
RECORDING_SUFFIXES = frozenset(_RECORDINGS.split())
BINARY_SUFFIXES = READ_SUFFIXES | RECORDING_SUFFIXES | frozenset(_NOT_READ.split())
"""Formats that plain text must never be written over."""

MARKUP = {
    **dict.fromkeys((".fodt", ".fods", ".fodp"), "opendocument"),
    **dict.fromkeys((".eml", ".mht", ".mhtml"), "mail"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
}
"""Formats that are text, but of which only the content is read."""

TEXT_IN_DISGUISE = frozenset({".xls", ".doc", ".dot", ".rtf", ".msg"})
"""Export programs write plain text under these names."""

COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II[*+]\0|MM\0[*+]|BM....\0\0\0\0|RIFF....WEBP|....ftyp(hei.|mif1|avif)|\0\0\0\x0cjP",
    re.DOTALL,
)
RECORDING = re.compile(
    rb"(RIFF|RF64)....(WAVE|AVI )|ID3[\2-\4]\0|OggS\0|fLaC[\0\x80]|\0...ftyp"
    rb"|\x1aE\xdf\xa3|#!AMR|FORM....AIF|0&\xb2u\x8ef",
    re.DOTALL,
)
PDF = re.compile(rb"\s*%PDF-")
MAIL = re.compile(rb"(From .*\n)?([\w-]+:.*\n([ \t].*\n)*)*?(mime-version|message-id):", re.IGNORECASE)
WEB_PAGE = re.compile(rb"\s*<.*?(?<=<)(!doctype html|html|body|table)\b", re.IGNORECASE | re.DOTALL)


def is_recording(head: bytes, suffix: str) -> bool:
    """Not all have a signature, so the name counts where the content shows nothing else."""
    other = PDF.match(head) or PICTURE.match(head) or head.startswith((b"PK\3\4", COMPOUND))
    return bool(head and not other and (RECORDING.match(head) or suffix in RECORDING_SUFFIXES))


def identify(data: bytes, suffix: str) -> str:
    head = data[:8192].removeprefix(b"\xef\xbb\xbf")
    if PDF.match(head) or (suffix == ".pdf" and b"%PDF-" in head):
        return "pdf"
    if PICTURE.match(head):
        return "picture"
    if is_recording(head, suffix):  # within another file, such as a mail
        raise Problem(tr("It is a recording. Save it as a file of its own to have it transcribed."))
    if head.startswith(b"PK\3\4"):
        return _package(data)
    if head.startswith(COMPOUND):
        return _compound(data)
    if head.lstrip().startswith(b"{\\rtf"):
        return "rtf"
    if suffix == ".xls" and re.match(rb"\x09[\0\2\4\x08].\0", head, re.DOTALL):  # before Excel 5
        return "xls"
    if suffix in MARKUP:
        return MARKUP[suffix]
    if suffix in READ_SUFFIXES or suffix in ("", ".xml"):
        markup = head.replace(b"\0", b"").lstrip(b"\xff\xfe")  # tags in UTF-16 count too
        if MAIL.match(head):
            return "mail"
        if b"<Workbook" in markup and b"urn:schemas-microsoft-com:office:spreadsheet" in markup:
            return "excel_xml"
        if suffix != ".xml" and WEB_PAGE.match(markup):
            return "html"
    if suffix in READ_SUFFIXES - TEXT_IN_DISGUISE:
        raise damaged()
    if suffix in BINARY_SUFFIXES - READ_SUFFIXES:
        raise unsupported()
    return "text"


def _package(data: bytes) -> str:
    import zipfile

    with zipfile.ZipFile(io.BytesIO(data)) as package:
        if any(part.flag_bits & 1 for part in package.infolist()):
            raise locked()
        names = {name.lower().replace("\\", "/") for name in package.namelist()}
        limit(sum(part.file_size for part in package.infolist()), MOST_UNPACKED_BYTES, tr("MB unpacked"), per=MB)
    if "meta-inf/container.xml" in names:
        return "epub"
    if {"content.xml", "meta-inf/manifest.xml"} <= names:
        return "opendocument"
    if "xl/workbook.xml" in names:
        return "xlsx"
    if "[content_types].xml" in names:
        for folder, kind in (("word/", "docx"), ("ppt/", "pptx")):
            if any(name.startswith(folder) for name in names):
                return kind
    raise unsupported()


def _compound(data: bytes) -> str:
    import olefile

    with olefile.OleFileIO(io.BytesIO(data)) as file:
        if file.exists("EncryptedPackage") or file.exists("EncryptedSummary"):
            raise locked()
        for stream, kind in (
            ("WordDocument", "doc"),
            ("Workbook", "xls"),
            ("Book", "xls"),
            ("PowerPoint Document", "ppt"),
            ("__properties_version1.0", "outlook"),
        ):
            if file.exists(stream):
                return kind
        raise unsupported() if file.listdir() and not file.parsing_issues else damaged()
