"""The OpenAPI document, from the routes and their operations' own types."""

import re
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

import ripplegraph
from ripplegraph.agents.schemas import input_schema
from ripplegraph.formats.catalogue import FORMATS
from ripplegraph.server.console import Access
from ripplegraph.server.failures import Failure
from ripplegraph.server.routes import DOWNLOAD, PREFIX, ROUTES, UPLOAD, Route

Json = dict[str, Any]

_FAILURES = {
    "400": "The request cannot be read.",
    "401": "No valid token.",
    "403": "Not allowed.",
    "404": "Nothing has that name or id.",
    "409": "Several entities have that name.",
    "413": "The body is too large.",
    "422": "An argument is wrong.",
    "503": "A model or the database is unavailable.",
}
_SPACE = {"type": "string", "minLength": 1, "maxLength": 200, "description": "The space to use."}
_SCHEMAS = "#/components/schemas/"


def document() -> Json:
    routes = (*ROUTES, UPLOAD, DOWNLOAD)
    kinds: list[tuple[Any, JsonSchemaMode]] = [
        (Failure, "serialization"),
        (Access, "serialization"),
    ]
    kinds += [(_answer_type(each), "serialization") for each in routes]
    kinds += [
        (each.body_type, "validation") for each in routes if each.has_body and each is not UPLOAD
    ]
    adapters = [(kind, mode, TypeAdapter(kind)) for kind, mode in dict.fromkeys(kinds)]
    schemas, shared = TypeAdapter.json_schemas(adapters, ref_template=_SCHEMAS + "{model}")
    paths: Json = {"/health": {"get": _HEALTH}, f"{PREFIX}/spaces": {"get": _spaces(schemas)}}
    for route in routes:
        entry = _entry(route, schemas, shared["$defs"])
        paths.setdefault(PREFIX + route.path, {})[route.method.lower()] = entry
    return {
        "openapi": "3.1.0",
        "info": {"title": "Ripplegraph", "version": ripplegraph.__version__},
        "paths": paths,
        "security": [{}, {"token": []}],
        "components": {
            "schemas": shared["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _entry(route: Route, schemas: dict[Any, Json], shared: Json) -> Json:
    operation = route.operation
    is_plain = route.path.startswith("/ops/")
    success: Json = {"description": "Done."}
    if route is DOWNLOAD:
        success["content"] = {each.media_type: {} for each in FORMATS.values() if each.write}
    elif route.status != 204:
        success |= _as_json(schemas[_answer_type(route), "serialization"])
    entry: Json = {
        "operationId": operation.name
        if is_plain
        else re.sub(r"\W+", "_", route.method.lower() + route.path).strip("_"),
        "tags": ["operations" if is_plain else route.path.split("/")[1]],
        "summary": operation.summary,
        "description": operation.doc,
        "parameters": _parameters(route),
        "responses": {str(route.status): success} | _failures(schemas),
    }
    if route is UPLOAD:
        entry["requestBody"] = {
            "required": True,
            "content": {"multipart/form-data": {"schema": _form()}},
        }
    elif route.has_body:
        entry["requestBody"] = _as_json(
            _body(route, schemas[route.body_type, "validation"], shared)
        )
    return entry


def _spaces(schemas: dict[Any, Json]) -> Json:
    success = {"description": "Done."} | _as_json(schemas[Access, "serialization"])
    return {
        "operationId": "get_spaces",
        "summary": "The spaces that the caller may use, and whether it may write.",
        "parameters": [{"name": "space", "in": "query", "schema": _SPACE}],
        "responses": {"200": success} | _failures(schemas),
    }


def _failures(schemas: dict[Any, Json]) -> Json:
    failure = _as_json(schemas[Failure, "serialization"])
    return {status: {"description": text} | failure for status, text in _FAILURES.items()}


def _parameters(route: Route) -> list[Json]:
    schema = input_schema(route.operation, is_brief=False)
    fields, required = schema["properties"], schema.get("required", ())
    found: list[Json] = [{"name": "space", "in": "query", "schema": _SPACE}]
    if route.id_is:
        found.append({"name": "id", "in": "path", "required": True, "schema": fields[route.id_is]})
    for name, argument in route.query.items():
        default = {"default": route.defaults[argument]} if argument in route.defaults else {}
        own = {"required": argument in required, "schema": fields[argument] | default}
        found.append({"name": name, "in": "query"} | own)
    return found


def _body(route: Route, reference: Json, shared: Json) -> Json:
    whole = shared[reference["$ref"].removeprefix(_SCHEMAS)]
    if route.list_is:
        return {"anyOf": [whole["properties"][route.list_is], reference]}
    if not route.id_is:
        return reference
    fields = {name: each for name, each in whole["properties"].items() if name != route.id_is}
    return {"type": "object", "properties": fields, "additionalProperties": False}


def _form() -> Json:
    fields = input_schema(UPLOAD.operation, is_brief=False)["properties"]
    files = {"type": "array", "items": {"type": "string", "format": "binary"}, "minItems": 1}
    fields = {"files": files, "notes": files} | {
        name: each for name, each in fields.items() if name != "paths"
    }
    return {"type": "object", "properties": fields}


def _answer_type(route: Route) -> Any:
    return route.answer_type or route.operation.result


def _as_json(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}


_HEALTH = {
    "operationId": "health",
    "summary": "Whether the server runs and can read its database. It needs no token.",
    "security": [],
    "responses": {"200": {"description": "It does."} | _as_json({"type": "object"})},
}
