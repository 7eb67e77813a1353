"""IRIs for the ids, relations, contexts and property keys that are none, and the way back."""

import re
from typing import Literal
from urllib.parse import quote, unquote

from ripplegraph.model.literals import OWN_IRIS

Kind = Literal["id", "relation", "context", "property", "datatype"]

BLANK_ID = re.compile(r"_:[0-9a-f]{12}-\d+", re.ASCII)
_STAND_IN = re.compile(rf"{OWN_IRIS}(?:id|relation|context|property|datatype):(.*)")


def stand_in(kind: Kind, text: str) -> str:
    return f"{OWN_IRIS}{kind}:{quote(text, safe=':')}"


def original(iri: str, *, may_be_blank: bool = True) -> str:
    """The text that an IRI stands in for. Any other IRI is itself."""
    if not (match := _STAND_IN.fullmatch(iri)):
        return iri
    text = unquote(match[1])
    is_usable = "\0" not in text and (may_be_blank or text.strip())
    return text if is_usable and quote(text, safe=":") == match[1] else iri
