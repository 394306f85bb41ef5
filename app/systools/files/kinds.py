"""What kind of file a name stands for. The kinds are also the folders that sorting makes."""

from pathlib import PurePath

from app.base.language import tr_later

KINDS = {
    tr_later("PDFs"): "pdf xps ofd",
    tr_later("Docs"): "doc docx docm dot dotx odt rtf txt md pages wps epub html htm",
    tr_later("Spreadsheets"): "xls xlsx xlsm xlsb xltx ods csv tsv numbers et",
    tr_later("Presentations"): "ppt pptx pptm pps ppsx potx odp key dps",
    tr_later("Images"): "jpg jpeg png gif bmp tif tiff webp heic heif avif svg ico psd raw cr2 nef dng",
    tr_later("Audio"): "mp3 wav m4a aac flac ogg opus wma amr aiff",
    tr_later("Video"): "mp4 mov avi mkv webm wmv m4v mpg mpeg flv",
    tr_later("Archives"): "zip rar 7z tar gz tgz bz2 xz zst",
    tr_later("Installers"): "exe msi msix dmg pkg deb rpm appimage apk iso flatpakref",
    tr_later("Mail"): "eml msg mbox ics vcf",
}
OTHER = tr_later("Other")
ANY = ("*", "*.*", "all", "any", "file", "files")
ALSO_CALLED = {
    "document": ("Docs", "PDFs"),
    "word": ("Docs",),
    "excel": ("Spreadsheets",),
    "workbook": ("Spreadsheets",),
    "powerpoint": ("Presentations",),
    "slide": ("Presentations",),
    "photo": ("Images",),
    "picture": ("Images",),
    "music": ("Audio",),
    "email": ("Mail",),
}
_BY_SUFFIX = {f".{suffix}": kind for kind, suffixes in KINDS.items() for suffix in suffixes.split()}


def kind_of(name: str) -> str:
    return _BY_SUFFIX.get(PurePath(name).suffix.lower(), OTHER)


def suffixes_for(words: str) -> tuple[str, ...]:
    """Each word is a kind, or else an ending."""
    found: list[str] = []
    for word in (it for it in words.lower().replace(",", " ").split() if it not in ANY):
        single = word.removesuffix("s")
        kinds = ALSO_CALLED.get(single) or [kind for kind in KINDS if kind.lower().removesuffix("s") == single]
        endings = [] if word == "pdf" else [suffix for suffix, kind in _BY_SUFFIX.items() if kind in kinds]
        found += endings or [f".{word.lstrip('*.')}"]
    return tuple(found)


def split(name: str, folder: bool = False) -> tuple[str, str]:
    """A name's stem and its ending, which may be a double one such as .tar.gz."""
    path = PurePath(name)
    ending = "" if folder else "".join(path.suffixes[-2:]) if path.stem.lower().endswith(".tar") else path.suffix
    return name.removesuffix(ending), ending
