"""What the cells of a header mean."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ripplegraph.formats.spellings import RELATION, key_of

TRIPLE = ("source", "relation", "target")
OWN_EDGES = (
    *(*TRIPLE, "source_name", "target_name", "valid_at", "invalid_at", "confidence", "weight"),
    *("context", "text", "properties"),
)
OWN_NODES = ("id", "name", "type", "aliases", "summary", "properties")
LABELS, IGNORED = ":label", ":ignore"
DIRECTIONS = {"directed", "undirected", "mixed", "mutual"}

# In pairs, because beside `subject` and `object`, a `source` says where the row came from.
_ENDS = (
    *(("subject", "object"), ("head", "tail"), ("source", "target"), ("sourceid", "targetid")),
    *(("startid", "endid"), ("fromentity", "toentity"), ("headentity", "tailentity")),
    *(("sourcenode", "targetnode"), ("fromnode", "tonode"), ("fromid", "toid")),
    *(("fromnodeid", "tonodeid"), ("startnode", "endnode"), ("node1", "node2"), ("id1", "id2")),
    *(("entity1", "entity2"), ("subj", "obj"), ("src", "dst"), ("from", "to")),
)
_EDGE_FIELDS = {
    "source": tuple(source for source, _ in _ENDS),
    "target": (*(target for _, target in _ENDS), "destination", "dest"),
    "relation": (*RELATION, LABELS, "edge", "type", "kind", "label"),
    "source_name": ("sourcename",),
    "target_name": ("targetname",),
    "valid_at": ("validat", "validfrom", "start", "startdate", "fromdate", "since", "date"),
    "invalid_at": ("invalidat", "validto", "validuntil", "end", "enddate", "todate", "until"),
    "timeset": ("timeset", "timeinterval", "interval"),
    **{field: (field,) for field in ("confidence", "weight", "context", "text", "properties")},
}
_NODE_FIELDS = {
    "id": ("id", "nodeid", "entityid", "identifier", "uri", "iri"),
    "name": ("name", "label", "entityname", "nodename", "title"),
    "labels": (LABELS,),
    "type": ("type", "entitytype", "nodetype"),
    "aliases": ("aliases", "alias", "synonyms"),
    "summary": ("summary", "description"),
    **{field: (field,) for field in ("context", "properties")},
}
_KNOWN = {"id", "name"}.union(*_EDGE_FIELDS.values()) - {"date", "kind", "interval"}
_INITIALS = ("spo", "hrt")

_SYSTEM = {"start_id": "source", "end_id": "target", "type": "relation", "id": "id"}
_SYSTEM |= {"from": "source", "to": "target", "label": LABELS, "ignore": IGNORED}
_NEO4J = re.compile(
    r"(?:(?P<name>[^:]+):(?=[A-Z]{2})|:)(?P<word>(?i:START_ID|END_ID|ID|TYPE|LABEL|IGNORE))"
    r"(?:\{[^{}]*\})?(?:\((?P<group>[^()]*)\))?(?:\{[^{}]*\})?"
)
APOC = {"_id": "id", "_labels": LABELS, "_start": "source", "_end": "target", "_type": "relation"}
_APOC_GROUPS = ({"_id", "_labels"}, {"_start", "_end", "_type"})
_GREMLIN = re.compile(r"~(?P<word>id|from|to|label)", re.IGNORECASE)
_KINDS = {
    **dict.fromkeys(("int", "integer", "long", "short", "byte"), "integer"),
    **dict.fromkeys(("float", "double"), "number"),
    **dict.fromkeys(("bool", "boolean"), "boolean"),
    **dict.fromkeys(("string", "char"), "text"),
}
_OTHER_KINDS = {"date", "datetime", "localdatetime", "time", "localtime", "duration", "point"}
_TYPED = re.compile(
    r"(?P<name>.+):(?P<kind>[a-zA-Z]+)(?:\((?:single|set)\))?(?P<list>\[\])?(?:\{[^{}]*\})?"
)
_ENDS_IN_ID = re.compile(r"(?:[ _-](?i:id)|[a-z]I[dD])$")
_LONGEST = 500


class Heading(NamedTuple):
    name: str
    """As the key of a property."""
    key: str
    """The name without case, spaces and punctuation, or the field that it certainly is."""
    is_certain: bool = False
    group: str = ""
    kind: str = ""
    """Of its values, if declared: integer, number, boolean or text."""
    is_list: bool = False


def headings_of(cells: Sequence[str], renamed: dict[str, str]) -> list[Heading]:
    """`renamed` has the caller's name for a column, by the key of its heading."""
    system = [
        own or _system_heading(cell) for cell, own in zip(cells, _apoc_headings(cells), strict=True)
    ]
    # Elsewhere, `dc:date` is a name.
    kinds = _KINDS | dict.fromkeys(_OTHER_KINDS if any(system) else (), "text")
    headings = []
    for cell, heading in zip(cells, system, strict=True):
        typed = _TYPED.fullmatch(cell) if len(cell) < _LONGEST else None
        if name := renamed.get(key_of(cell)):
            heading = Heading(name, key_of(name), True, heading.group if heading else "")
        elif not heading and typed and (kind := kinds.get(typed["kind"].lower())):
            name = typed["name"].replace("\\:", ":")
            heading = Heading(name, key_of(name), kind=kind, is_list=bool(typed["list"]))
        headings.append(heading or Heading(cell, key_of(cell)))
    return headings


def edge_fields(
    headings: list[Heading], below: list[list[str]], *, is_first: bool
) -> dict[str, int]:
    """The column of each field of a fact. Empty if this is no header of an edge list."""
    keys = [each.key for each in headings]
    for initials in _INITIALS:
        if sorted(keys[:3]) == sorted(initials):
            keys[:3] = (TRIPLE[initials.index(each)] for each in keys[:3])
    if {"source", "target"} <= set(keys):
        _pass_over_gephis_columns(keys, below)
    fields = _placed(_EDGE_FIELDS, headings, keys)
    ends = next((pair for pair in _ENDS if set(pair) <= set(keys)), ())
    for field, key in zip(("source", "target"), ends, strict=False):
        if field in fields and not headings[fields[field]].is_certain:
            fields[field] = keys.index(key)
    if not fields.keys() & {"source", "target"} and {"source_name", "target_name"} <= fields.keys():
        fields["source"], fields["target"] = fields.pop("source_name"), fields.pop("target_name")

    # In the usual order, both ends or an unmistakable `relation` tell the rest: person,rel,firm.
    usual = dict(zip(TRIPLE, range(3), strict=True))
    placed = {field: at for field, at in fields.items() if field in usual or at < 3}
    if is_first and len(keys) >= 3 and placed.items() <= usual.items():
        has_ends = placed.keys() >= {"source", "target"}
        is_plain = keys[1] not in ("", "id", IGNORED) and not headings[1].kind
        if keys[1] in RELATION or (has_ends and is_plain and not headings[0].is_certain):
            fields |= usual
    return fields if fields.keys() >= {"source", "target"} else {}


def node_fields(headings: list[Heading]) -> dict[str, int]:
    """The column of each field of an entity. Empty if this is no header of a node list."""
    keys = [each.key for each in headings]
    fields = _placed(_NODE_FIELDS, headings, keys)
    if "name" in fields and _ENDS_IN_ID.search(headings[0].name) and 0 not in fields.values():
        fields.setdefault("id", 0)
    naming = [fields[field] for field in ("id", "name") if field in fields]
    if len(naming) == 2 or any(headings[at].is_certain for at in naming):
        return fields
    # It may be edges under headings that we do not know, or a triple such as Ada,name,Augusta.
    ends = (*_EDGE_FIELDS["source"], *_EDGE_FIELDS["target"]) if "id" in fields else ()
    could_be_triple = naming == [1] and len(keys) == 3 and len(fields) == 1
    is_told = "id" in fields or "name" in keys or len(fields) > 1
    is_doubtful = could_be_triple or not {*RELATION, *ends}.isdisjoint(keys)
    return fields if naming and is_told and not is_doubtful else {}


def is_known(cell: str) -> bool:
    return key_of(cell) in _KNOWN


def is_some_header(row: list[str]) -> bool:
    """Whether a first row has headings, and so must not be stored as a fact."""
    keys = list(map(key_of, row))
    if keys[1:2] in (["type"], ["label"], ["name"]) and len(row) > 2 and keys[0] != "id":
        # These are common relations too, so in the middle they prove nothing.
        del keys[1]
    known = sum(each in _KNOWN for each in keys) + sum(bool(_ENDS_IN_ID.search(c)) for c in row)
    return known >= 2 or any(each in RELATION for each in keys) or ":LABEL" in row


def _apoc_headings(cells: Sequence[str]) -> list[Heading | None]:
    """Alone, `_id` and `_type` are MongoDB's or Elasticsearch's."""
    names = [cell.lower().removesuffix(":id").removesuffix(":label") for cell in cells]
    own = {name for group in _APOC_GROUPS if group.issubset(names) for name in group}
    return [Heading(each, APOC[each], True, kind="text") if each in own else None for each in names]


def _system_heading(cell: str) -> Heading | None:
    if not (match := _NEO4J.fullmatch(cell) or _GREMLIN.fullmatch(cell)):
        return None
    parts = match.groupdict("")
    word = parts["word"].lower()
    return Heading(parts.get("name") or word, _SYSTEM[word], True, parts.get("group", ""), "text")


def _pass_over_gephis_columns(keys: list[str], below: list[list[str]]) -> None:
    """Its Type says whether an edge is directed, and of Kind and Label one may be empty."""
    for at, key in enumerate(keys):
        if key in ("type", "kind", "label"):
            values = {row[at].lower() for row in below if len(row) > at} - {""}
            if values <= DIRECTIONS and (values or key != "label"):
                keys[at] = ""


def _placed(
    spellings: dict[str, tuple[str, ...]], headings: list[Heading], keys: list[str]
) -> dict[str, int]:
    fields = {}
    for field, known in spellings.items():
        found = [
            (not heading.is_certain, known.index(key), at)
            for at, (heading, key) in enumerate(zip(headings, keys, strict=True))
            if key in known and (field == "aliases" or not heading.is_list)
        ]
        if found:
            fields[field] = min(found)[2]
    return fields
