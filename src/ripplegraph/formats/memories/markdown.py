"""Notes in Markdown: each is a memory about an entity of its name, and its links are facts."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ripplegraph.formats.dates import AmbiguousDateError, period
from ripplegraph.formats.interface import Format
from ripplegraph.formats.memories import front_matter, markup
from ripplegraph.formats.memories.fields import Fields
from ripplegraph.formats.memories.vault import ENDINGS, Vault, without_ending
from ripplegraph.formats.records import BadRow, Claim, Node, Note, ReadAs, Record
from ripplegraph.formats.source import Source, undecodable
from ripplegraph.model.arguments import MAX_TAGS, MAX_TEXT_LENGTH
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.names import distinct_labels

_STARTS_WITH_A_DAY = re.compile(r"\d{4}-\d\d-\d\d(?!\d)", re.ASCII)


def recognises(source: Source) -> bool:
    return bool(front_matter.split(source.start)[0])


def read(source: Source) -> Iterator[Record]:
    vault = Vault(source)
    yield from vault.problems
    yield ReadAs(f"Notes: {len(vault.notes):,}")
    for note in sorted(vault.notes):
        try:
            text = _text_of(Source(vault.notes[note], source.options))
            yield from _records(note, text, vault, source)
        except AmbiguousDateError as error:
            raise InvalidInputError(f"{note}: {error}") from None
        except InvalidInputError as error:
            if not source.is_folder:
                raise
            yield BadRow(None, str(error), vault.prefix + note)


def _text_of(file: Source) -> str:
    with file.text() as stream:
        text = stream.read(MAX_TEXT_LENGTH + 1)
    if len(text) > MAX_TEXT_LENGTH:
        raise InvalidInputError(f"It is over {MAX_TEXT_LENGTH:,} characters long. Split it.")
    if reason := undecodable(text):
        raise InvalidInputError(reason)
    return text


def _records(note: str, text: str, vault: Vault, source: Source) -> Iterator[Record]:
    identifier, entity = vault.prefix + note, vault.entity_of(note)
    name = without_ending(posixpath.basename(note))
    head, body = front_matter.split(text)
    given: dict[str, Any] = {}
    try:
        given = front_matter.parse(head) if head else {}
    except InvalidInputError as error:
        message = f"Its front matter was kept as text, since it cannot be read: {error}."
        yield BadRow(None, f"{message} Correct it and import again.", identifier)
        head, body = "", text
    fields, prose = Fields(given, 1, source.options, {}), markup.prose_of(body)

    title, aliases = fields.text("title"), fields.labels("aliases", "alias")
    others = [each for each in (title, *aliases) if each and each.strip() not in ("", name)]
    kind = fields.look("type")
    yield Node(entity, name, kind if isinstance(kind, str) else None, others, file=identifier)
    if not text.strip():
        return

    try:
        occurred_at = fields.date("date", "created", "created_at") or _day_in(name, source)
    except AmbiguousDateError:
        raise
    except InvalidInputError as error:
        occurred_at = None
        yield BadRow(None, f"{error} The note was kept without a date.", identifier)
    tags = distinct_labels([*_listed_tags(fields), *markup.tags_in(prose)])
    if len(tags) > MAX_TAGS:
        yield BadRow(None, f"Only the first {MAX_TAGS} of its tags were kept.", identifier)
    said = {
        "id": identifier,
        "content": body if body.strip() else text,
        "title": title or name,
        "author": ", ".join(fields.texts("author", "authors")),
        "occurred_at": occurred_at,
        "tags": tags[:MAX_TAGS] or None,
        "metadata": fields.rest() or None,
    }
    yield Note(said, [entity], file=identifier)

    links = dict.fromkeys(markup.links_in(f"{head}\n{prose}"))
    for target in dict.fromkeys(vault.meant_by(link, note) for link in links):
        if target not in (None, entity):
            yield Claim(
                entity, "references", str(target), memory=identifier.strip(), file=identifier
            )


def _day_in(name: str, source: Source) -> str | None:
    """Daily notes and blog posts are named by their dates."""
    if match := _STARTS_WITH_A_DAY.match(name):
        with suppress(InvalidInputError):
            return period(match[0], source.options)
    return None


def _listed_tags(fields: Fields) -> list[str]:
    given = fields.look("tags", "tag")
    labels = fields.labels("tags", "tag")
    if isinstance(given, str) and "," not in given:
        labels = given.split()
    return [label for each in labels if (label := each.lstrip("#").strip())]


FORMAT = Format(read, recognises, ENDINGS)
