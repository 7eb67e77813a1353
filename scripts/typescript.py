"""The console's types, from the description of the HTTP API."""

import json
import re

from ripplegraph.server.openapi import document

_PLAIN = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}


def declarations():
    described = document()
    lines = ["export interface Operations {"]
    for path, methods in described["paths"].items():
        if "/ops/" in path:
            given, answer = methods["post"]["requestBody"], methods["post"]["responses"]["200"]
            types = [
                typed(each["content"]["application/json"]["schema"]) for each in (given, answer)
            ]
            lines.append(
                "  {}: {{ arguments: {}; result: {} }};".format(path.split("/")[-1], *types)
            )
    lines.append("}")
    answers = _reached(described, "responses")
    for name, schema in described["components"]["schemas"].items():
        lines.append(f"export type {_name(name)} = {typed(schema, is_whole=name in answers)};")
    return "\n".join(lines) + "\n"


def typed(schema, *, is_whole=False):
    """An answer has every field, even those with defaults."""
    if "$ref" in schema:
        return _name(schema["$ref"].rpartition("/")[2])
    if "enum" in schema or "const" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if isinstance(kind := schema.get("type"), list) or "anyOf" in schema:
        return " | ".join(map(typed, schema.get("anyOf") or [{"type": each} for each in kind]))
    if "properties" in schema:
        required = schema["properties"] if is_whole else schema.get("required", ())
        fields = schema["properties"].items()
        listed = (f"{name}{'' if name in required else '?'}: {typed(own)}" for name, own in fields)
        return f"{{ {'; '.join(listed)} }}"
    if kind == "array":
        return f"({typed(schema.get('items', {}))})[]"
    if kind == "object":
        values = schema.get("additionalProperties")
        return f"Record<string, {typed(values if isinstance(values, dict) else {})}>"
    return "null" if kind == "null" else _PLAIN.get(kind, "unknown")


def _reached(described, part):
    schemas = described["components"]["schemas"]
    found = set()
    waiting = [each.get(part) for path in described["paths"].values() for each in path.values()]
    while waiting:
        names = set(re.findall(r'schemas/([^"]+)', json.dumps(waiting.pop()))) - found
        found |= names
        waiting += [schemas[name] for name in names]
    return found


def _name(name):
    return re.sub(r"\W", "", name)
