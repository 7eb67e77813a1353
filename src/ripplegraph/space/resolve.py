"""From what a caller wrote to the one entity that it names."""

from operator import attrgetter

from ripplegraph.model.entities import EntityRow
from ripplegraph.model.errors import AmbiguousError, NotFoundError
from ripplegraph.model.names import local_name, tag_id
from ripplegraph.space.directory import Directory
from ripplegraph.space.lookalikes import nearest
from ripplegraph.store import entities
from ripplegraph.store.transaction import Transaction

_MATCHES_LISTED = 10


def resolve(tx: Transaction, reference: str) -> EntityRow:
    """For reads, where a bare name that fits no other entity may be a tag."""
    if found := find(tx, reference) or entities.by_id(tx, tag_id(reference)):
        return found
    if not tx.head.entities:
        raise NotFoundError(
            f"No entity is called {reference!r}: the space {tx.space_name!r} is empty. Import a "
            "file or add facts first, or choose another space."
        )
    if suggestions := nearest(tx, reference):
        remedy = f"Did you mean {', '.join(map(describe, suggestions))}?"
    else:
        remedy = "Nothing here is spelt like it; check the name and the space."
    raise NotFoundError(f"No entity is called {reference!r}. {remedy}")


def find(tx: Transaction, reference: str) -> EntityRow | None:
    """The entity named, or None. Several matches are an error: nothing here guesses."""
    return find_in(Directory(tx), reference)


def find_in(directory: Directory, reference: str) -> EntityRow | None:
    row = _only_match(directory, reference)
    return (
        entities.standing_for(directory.tx, [row.num])[row.num]
        if row and row.merged_into is not None
        else row
    )


def find_as_written(tx: Transaction, reference: str) -> EntityRow | None:
    """Like `find`, but the id of an entity that is merged into another gives its own row."""
    return _only_match(Directory(tx), reference)


def expansions(tx: Transaction, prefixed: str) -> list[str]:
    return Directory(tx).expansions(prefixed)


def describe(row: EntityRow) -> str:
    about = [part for part in (row.name != row.id and row.name, row.type) if part]
    return f"{row.id} ({', '.join(about)})" if about else row.id


def _only_match(directory: Directory, reference: str) -> EntityRow | None:
    matches = _matches(directory, reference)
    if len(matches) > 1:
        listed = ", ".join(
            describe(row) for row in sorted(matches, key=attrgetter("id"))[:_MATCHES_LISTED]
        )
        more = " and more" if len(matches) > _MATCHES_LISTED else ""
        raise AmbiguousError(
            f"{reference!r} matches {len(matches)} entities: {listed}{more}. Give one of their ids."
        )
    return matches[0] if matches else None


def _matches(directory: Directory, reference: str) -> list[EntityRow]:
    if row := directory.by_id(reference):
        return [row]
    iris = directory.expansions(reference)
    if rows := [row for iri in iris if (row := directory.by_id(iri))]:
        return rows
    if rows := _by_name(directory, reference):
        return rows
    if iris:
        # `yago:X` also finds X, but not an X that has an IRI of its own under another prefix.
        local = reference.partition(":")[2]
        row = directory.by_id(local)
        return [row] if row else [row for row in _by_name(directory, local) if "://" not in row.id]
    return []


def _by_name(directory: Directory, name: str) -> list[EntityRow]:
    rows = directory.by_name(name)
    if len(rows) < 2:
        return rows
    return (
        [row for row in rows if name == row.former_id]
        or [row for row in rows if name == row.label or name in row.alias_list]
        or [row for row in rows if name == local_name(row.id)]
        or rows
    )
