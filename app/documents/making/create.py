"""The jobs that make a file. See `app.documents.jobs`."""

from importlib import import_module
from typing import Any

from app.documents.making.blocks import Picture
from app.documents.making.markdown import parse
from app.documents.making.order import Order
from app.documents.making.preview import beginning
from app.documents.reading import Report

MAKERS = {".docx": "word", ".pptx": "slides", ".pdf": "pdf"}


def pictures(request: dict[str, Any], report: Report) -> list[str]:
    """The names of the pictures in some Markdown, so that the gate sees them before any is opened."""
    return list(dict.fromkeys(block.name for block in parse(request["content"]) if isinstance(block, Picture)))


def make(request: dict[str, Any], report: Report) -> dict[str, str]:
    order = Order(request)
    preview = beginning(order.blocks, outline=request["suffix"] == ".pptx")
    about, text = import_module(f"app.documents.making.{MAKERS[request['suffix']]}").make(order, request["out"])
    return {"about": about, "text": text, "preview": preview}
