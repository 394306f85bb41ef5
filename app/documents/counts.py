"""How many parts of a file were added or removed, as its card says it."""

from app.base.language import tr_count


def counted(count: int, part: str) -> str:
    return {
        "slide": tr_count("{count} slide", "{count} slides", count),
        "row": tr_count("{count} row", "{count} rows", count),
        "paragraph": tr_count("{count} paragraph", "{count} paragraphs", count),
    }[part]
