"""The records of a JSON dump, whether they stand in lines, in an array or in an envelope."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ripplegraph.formats import json_stream
from ripplegraph.formats.dates import AmbiguousDateError
from ripplegraph.formats.json_stream import Item
from ripplegraph.formats.memories.fields import Fields, plain
from ripplegraph.formats.records import BadRow, Claim, Node, Note, ReadAs, Record, Remark
from ripplegraph.formats.source import Source
from ripplegraph.model.errors import InvalidInputError

Convert = Callable[[Fields, str], Iterable[Record]]
"""From a record and the name of its array, which may be empty."""

_USUAL_ARRAYS = {
    *("memories", "entities", "relations", "facts", "nodes", "edges", "episodes"),
    *("results", "items", "messages"),
}
_ONLY_IN_RECORDS = {"content", "text", "memory", "uuid", "observations"}
_MOSTLY_IN_RECORDS = {"id", "name", "label", "title", "source", "target", "from", "messages"}
_KINDS = {Note: "memories", Node: "entities", Claim: "facts"}


def first_records(source: Source) -> list[dict[str, Any]]:
    """Those that the file's start shows, for a recogniser."""
    outline = json_stream.outline(source)
    if "directed" in outline:  # It is node-link JSON, whatever attributes its nodes have.
        return []
    if "" in outline:
        items = [inner for each in outline[""] for inner in _opened(Item("", each, 0))]
        values = [each.value for each in items]
    else:
        values = [each for key in _arrays(outline, True) for each in outline[key]] or [outline]
    return [each for each in values if isinstance(each, dict)]


def items(source: Source) -> Iterator[Item | BadRow]:
    arrays = _arrays(json_stream.outline(source), is_whole_file=True)
    for item in json_stream.records(source, arrays):
        if isinstance(item, BadRow):
            yield item
        elif not item.key:
            yield from _opened(item)
        elif item.in_array and (item.key in _USUAL_ARRAYS or isinstance(item.value, dict)):
            yield item


def read(source: Source, convert: Convert) -> Iterator[Record]:
    used: dict[str, str] = {}
    counts = Counter[type]()
    for item in items(source):
        if isinstance(item, BadRow):
            yield item
        elif not isinstance(item.value, dict):
            yield BadRow(item.line, 'This is not a record. Write an object: {"name": "value"}.')
        elif item.value:
            try:
                for record in convert(
                    Fields(item.value, item.line, source.options, used), item.key
                ):
                    counts[type(record)] += 1
                    yield record
            except AmbiguousDateError as error:
                raise InvalidInputError(f"Line {item.line}: {error}") from None
            except InvalidInputError as error:
                yield BadRow(item.line, str(error))
    if found := [f"{name} {counts[kind]:,}" for kind, name in _KINDS.items() if counts[kind]]:
        yield ReadAs(f"Records: {', '.join(found)}")
    if used:
        yield ReadAs("Fields: " + ", ".join(f"{key} as {name}" for key, name in used.items()))


def sharing_a_space(owners: set[str], what: str) -> Iterator[Remark]:
    if len(owners) > 1:
        yield Remark(
            f"It has {len(owners):,} {what}, such as {min(owners)[:60]!r}, and all are now in one "
            "space. To keep them apart, import a file for each into a space of its own."
        )


def _opened(item: Item) -> list[Item]:
    """A line may hold a whole page of results."""
    keys = _arrays(item.value, False) if isinstance(item.value, dict) else ()
    return (
        [Item(key, each, item.line) for key in keys for each in item.value[key]] if keys else [item]
    )


def _arrays(given: dict[str, Any], is_whole_file: bool) -> list[str]:
    """An envelope's arrays of records. An object that is a record itself has none."""
    keys = [
        key
        for key, value in given.items()
        if key and isinstance(value, list)
        if key in _USUAL_ARRAYS or not value or isinstance(value[0], dict)
    ]
    names = set(map(plain, given)) if keys else set()
    if names & _ONLY_IN_RECORDS:
        return []
    if names & _MOSTLY_IN_RECORDS and not (is_whole_file and _USUAL_ARRAYS.intersection(keys)):
        return []
    return keys
