"""From the SDK's types to Deskhand's."""

import base64
import json
import mimetypes
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import mcp_types as types
from pydantic import ValidationError

from app.agent.calls import digest
from app.base.web import is_private
from app.connectors.catalogue import Listed
from app.connectors.replies import Reply
from app.protocol.forms import Field, Form

LONGEST_DESCRIPTION = 2000
MOST_FIELDS = 50
MOST_OPTIONS = 1000
RESOURCE_TOOLS = [
    Listed(name="list_resources", kind="resources", description="List the documents and other resources it offers."),
    Listed(
        name="read_resource",
        kind="resource",
        description="Read a document or other resource by its uri.",
        parameters={"type": "object", "properties": {"uri": {"type": "string"}}, "required": ["uri"]},
    ),
]


def listed(tool: types.Tool) -> Listed:
    hints = tool.annotations or types.ToolAnnotations()
    parameters = {**tool.input_schema, "type": "object"}
    if not isinstance(parameters.get("properties"), dict):
        parameters["properties"] = {}
    return Listed(
        name=tool.name,
        description=(tool.description or tool.title or "")[:LONGEST_DESCRIPTION],
        parameters=parameters,
        claims_to_read=hints.read_only_hint is True,
        claims_to_stay=hints.open_world_hint is False,
        version=digest(tool.model_dump(mode="json", exclude={"meta", "icons"}, exclude_none=True)),
    )


def reply_of(result: types.CallToolResult) -> Reply:
    reply = reply_from(each.resource if isinstance(each, types.EmbeddedResource) else each for each in result.content)
    structured = (
        [] if result.structured_content is None else [json.dumps(result.structured_content, ensure_ascii=False)]
    )
    return Reply(reply.texts or structured, reply.files, result.is_error)


def reply_from(parts: Iterable[object]) -> Reply:
    reply = Reply([])
    for part in parts:
        if isinstance(part, types.TextContent | types.TextResourceContents):
            reply.texts.append(part.text)
        elif isinstance(part, types.ResourceLink):
            reply.texts.append(line_for(part))
        elif isinstance(part, types.BlobResourceContents | types.ImageContent | types.AudioContent):
            uri, data = (
                (part.uri, part.blob) if isinstance(part, types.BlobResourceContents) else (part.type, part.data)
            )
            name, suffix = uri.rpartition("/")[2], mimetypes.guess_extension(part.mime_type or "") or ""
            with suppress(ValueError):
                reply.files.append((name if "." in name else name + suffix, base64.b64decode(data)))
    return reply


def line_for(resource: types.Resource | types.ResourceTemplate) -> str:
    uri = resource.uri if isinstance(resource, types.Resource) else resource.uri_template
    return " ".join(f"{uri} ({resource.title or resource.name}) {(resource.description or '')[:200]}".split())


def form_of(connector: str, request: types.ElicitRequestParams) -> Form | None:
    """None for one that cannot be put to a person."""
    if isinstance(request, types.ElicitRequestURLParams):
        return Form(connector=connector, url=request.url) if is_private(request.url) else None
    schema = request.requested_schema
    try:
        fields = [_field(name, each, name in schema.get("required", ())) for name, each in schema["properties"].items()]
    except (ValidationError, LookupError, TypeError, AttributeError, ValueError):
        return None
    bearable = len(fields) <= MOST_FIELDS and all(len(field.options) <= MOST_OPTIONS for field in fields)
    return Form(connector=connector, fields=fields) if bearable else None


def _field(name: str, schema: dict[str, Any], required: bool) -> Field:
    choice = schema.get("items", schema)
    options = {
        each["const"]: each.get("title", each["const"]) for each in choice.get("oneOf") or choice.get("anyOf") or ()
    }
    values = choice.get("enum", ())
    return Field(
        name=name,
        title=(schema.get("title") or name)[:100],
        about=(schema.get("description") or "")[:300],
        kind=schema.get("type", "string"),
        options=options or dict(zip(values, choice.get("enumNames") or values, strict=True)),
        default=schema.get("default"),
        required=required,
        least=next((schema[key] for key in ("minimum", "minLength", "minItems") if key in schema), None),
        most=next((schema[key] for key in ("maximum", "maxLength", "maxItems") if key in schema), None),
    )
