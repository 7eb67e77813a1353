"""Feeding a file to expat a block at a time, within limits."""

from collections.abc import Iterator
from typing import IO, Any, NoReturn
from xml.parsers import expat

from ripplegraph.formats.source import MAX_LINE_LENGTH, Source, undecodable
from ripplegraph.model.errors import InvalidInputError

_BLOCK = 1 << 18


def new_parser() -> expat.XMLParserType:
    """Its names are a namespace, a space and a local name. It never opens another file."""
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse_declarations
    parser.SkippedEntityHandler = _refuse_declarations
    return parser


def feed(parser: expat.XMLParserType, source: Source) -> Iterator[None]:
    """Yields after each block. XML names its own encoding, unless the caller overrules it."""
    stream: IO[Any]
    with source.text() if source.options.encoding else source.binary() as stream:
        block, stalled = stream.read(_BLOCK), 0
        # XML allows nothing before its declaration, where people leave an empty line.
        block = block.lstrip() if block.lstrip()[:5] in ("<?xml", b"<?xml") else block
        if not block.strip():
            return
        while True:
            reached = parser.CurrentByteIndex
            _parse(parser, block)
            yield
            if not block:
                return
            stalled = stalled + len(block) if parser.CurrentByteIndex == reached else 0
            if stalled > MAX_LINE_LENGTH:
                raise too_long(parser)
            block = stream.read(_BLOCK)


def too_long(parser: expat.XMLParserType) -> InvalidInputError:
    return InvalidInputError(
        f"A tag or a value on line {parser.CurrentLineNumber} is over {MAX_LINE_LENGTH:,} "
        "characters long. Shorten it."
    )


def _parse(parser: expat.XMLParserType, block: bytes | str) -> None:
    if isinstance(block, str) and (reason := undecodable(block)):
        raise InvalidInputError(reason)
    try:
        parser.Parse(block, not block)
    except expat.ExpatError as error:
        if not block:
            raise InvalidInputError(
                f"Its XML is cut off, on line {error.lineno}. Export it again."
            ) from None
        raise InvalidInputError(
            f"It cannot be read as XML: {error}. Correct it there (& is written &amp;), or name "
            "the `encoding` if it is not the one that the file declares."
        ) from None
    except InvalidInputError:
        raise
    except (LookupError, ValueError) as error:
        raise InvalidInputError(
            f"The encoding that it declares cannot be read ({error}). Give `encoding`."
        ) from None


def _refuse_declarations(*_: object) -> NoReturn:
    raise InvalidInputError(
        "Its DOCTYPE brings entities or attributes of its own, which can make a small file "
        "enormous or read other files. Remove the DOCTYPE, and write out what it stands for."
    )
