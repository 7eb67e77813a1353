"""Write the files that follow from the operation registry: the type stubs and the reference."""

import json
import subprocess
import sys
import textwrap
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel
from typescript import declarations

from ripplegraph.agents.schemas import input_schema
from ripplegraph.cli.flags import command_names
from ripplegraph.model.arguments import FactFilters
from ripplegraph.operations import OPERATIONS

ROOT = Path(__file__).parent.parent
NOTICE = "Generated from the operation registry by `make generate`. Do not edit."


def spelt(kind, modules=None, *, as_input=False):
    """A type as source text. With `modules`, classes are qualified and their modules collected."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return spelt(parts[0], modules, as_input=as_input)
    if origin is Literal:
        return f"Literal{list(parts)}" if modules is not None else " | ".join(map(str, parts))
    inner = [spelt(part, modules, as_input=as_input) for part in parts]
    if origin in (Union, UnionType):
        return " | ".join(inner)
    if origin:
        return (
            f"{'Sequence' if as_input and origin is list else origin.__name__}[{', '.join(inner)}]"
        )
    if kind is NoneType or kind is Any:
        return "None" if kind is NoneType else "Any"
    if kind.__name__ == "ndarray":
        return "Array" if modules is not None else "array"
    if kind is Path:
        return "str | PathLike[str]" if modules is not None else "path"
    if kind.__module__ == "builtins" or modules is None:
        return kind.__name__
    modules.add(kind.__module__)
    return f"{kind.__module__}.{kind.__name__}"


def stubs():
    modules, classes = set(), []
    for name, define in (("Methods", "def"), ("AsyncMethods", "async def")):
        classes.append(f"class {name}:")
        for operation in OPERATIONS.values():
            parameters = ["self"]
            for place, argument in enumerate(operation.argument_names):
                field = operation.arguments.model_fields[argument]
                default = "" if field.is_required() else f" = {field.default!r}"
                parameters += ["*"] if place == len(operation.positional) else []
                kind = spelt(field.annotation, modules, as_input=True)
                parameters.append(f"{argument}: {kind}{default}")
            result = spelt(operation.result, modules)
            classes.append(f"    {define} {operation.name}({', '.join(parameters)}) -> {result}:")
            classes.append(textwrap.indent(f'"""{operation.doc}\n"""', " " * 8))
    imports = [f"import {module}" for module in modules]
    imports += ["from collections.abc import Sequence", "from os import PathLike"]
    imports += ["from typing import Any, Literal", "from ripplegraph.model.arrays import Array"]
    source = "\n".join([f"# {NOTICE}", "# ruff: noqa: E501", "", *imports, "", *classes, ""])
    for command in (["check", "--fix", "--select=I,F401", "--quiet"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *command, "--stdin-filename=methods.pyi", "-"]
        source = subprocess.check_output(ruff, input=source, encoding="utf-8", cwd=ROOT)
    return source


def argument_table(model, names):
    lines = ["| Argument | Type | Default | Meaning |", "|---|---|---|---|"]
    for name in names:
        field = model.model_fields[name]
        kind = spelt(field.annotation).removesuffix(" | None")
        kind = kind.replace("str | datetime | date | int", "time").replace(" | ", ", ")
        limits = [
            getattr(each, end)
            for each in field.metadata
            for end in ("ge", "le")
            if hasattr(each, end)
        ]
        kind += f", {limits[0]:,} to {limits[1]:,}" if len(limits) == 2 else ""
        default = (
            "required" if field.is_required() else "" if field.default is None else field.default
        )
        lines.append(f"| `{name}` | {kind} | {default} | {field.description} |")
    return [*lines, ""]


def shapes_within(kind, found):
    is_shape = isinstance(kind, type) and (
        issubclass(kind, BaseModel) or hasattr(kind, "__total__")
    )
    if is_shape and kind not in found:
        found[kind] = field_types(kind)
    for part in found[kind].values() if is_shape else get_args(kind):
        shapes_within(part, found)
    return found


def field_types(shape):
    if issubclass(shape, BaseModel):
        return {name: field.annotation for name, field in shape.model_fields.items()}
    return get_type_hints(shape)


def reference():
    lines = [f"<!-- {NOTICE} -->", "", "# Operations", ""]
    lines += [
        "Each is a method in Python, a command, and a tool over MCP. On the command line,",
        "`top_n` is `--top-n`, and `--no-include-path` turns `include_path` off.",
        "",
    ]
    lines += [f"- [`{each.name}`](#{each.name}): {each.summary}" for each in OPERATIONS.values()]
    lines += ["", "## Fact filters", "", *argument_table(FactFilters, FactFilters.model_fields)]
    shapes = {}
    for operation in OPERATIONS.values():
        takes_filters = issubclass(operation.arguments, FactFilters)
        shared = FactFilters.model_fields if takes_filters else ()
        own = [name for name in operation.argument_names if name not in shared]
        usage = " ".join([command_names(operation.name)[0], *map(str.upper, operation.positional)])
        lines += [f"## {operation.name}", "", f"`ripplegraph {usage}`", "", operation.doc, ""]
        lines += argument_table(operation.arguments, own) if own else []
        result = operation.result.__name__
        sentences = ["Takes the [fact filters](#fact-filters)."] * takes_filters
        sentences += [f"Returns [{result}](#{result.lower()})."]
        sentences += ["Not served over MCP."] * operation.is_local
        lines += [" ".join(sentences), ""]
        for kind in (*field_types(operation.arguments).values(), operation.result):
            shapes_within(kind, shapes)
    lines += ["## Shapes", ""]
    for shape in sorted(shapes, key=lambda shape: shape.__name__):
        fields = [f"`{name}: {spelt(kind)}`" for name, kind in shapes[shape].items()]
        text = ", ".join(fields).replace("str | datetime | date | int", "time")
        lines += [f"### {shape.__name__}", "", text, ""]
    return "\n".join(lines)


def tools():
    """One line to a tool, so that a change shows as one in a diff."""
    lines = [
        f"{json.dumps(name)}: "
        + json.dumps(
            {
                "description": " ".join(each.doc.split()),
                "effect": each.effect,
                **({"writes_if": each.writes_if} if each.writes_if else {}),
                "brief": input_schema(each, is_brief=True),
                "full": input_schema(each, is_brief=False),
            }
        )
        for name, each in OPERATIONS.items()
        if not each.is_local
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"


GENERATED = {
    ROOT / "src/ripplegraph/agents/tools.json": tools,
    ROOT / "src/ripplegraph/api/methods.pyi": stubs,
    ROOT / "docs/operations.md": reference,
    ROOT / "console/src/operations.ts": lambda: f"// {NOTICE}\n{declarations()}",
}

if __name__ == "__main__":
    for path, generate in GENERATED.items():
        path.write_text(generate(), encoding="utf-8")
