"""From what a caller wrote to the one entity that it names."""

from operator import attrgetter

from ripplegraph.model.entities import EntityRow
from ripplegraph.model.errors import AmbiguousError, NotFoundError
from ripplegraph.model.names import WELL_KNOWN_PREFIXES, fold, local_name, tag_id
from ripplegraph.space.lookalikes import nearest
from ripplegraph.store import entities, terms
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
    row = find_as_written(tx, reference)
    return (
        entities.standing_for(tx, [row.num])[row.num]
        if row and row.merged_into is not None
        else row
    )


def find_as_written(tx: Transaction, reference: str) -> EntityRow | None:
    """The same, but the id of an entity that is merged into another gives its own row."""
    matches = _matches(tx, reference)
    if len(matches) > 1:
        listed = ", ".join(
            describe(row) for row in sorted(matches, key=attrgetter("id"))[:_MATCHES_LISTED]
        )
        more = " and more" if len(matches) > _MATCHES_LISTED else ""
        raise AmbiguousError(
            f"{reference!r} matches {len(matches)} entities: {listed}{more}. Give one of their ids."
        )
    return matches[0] if matches else None


def expansions(tx: Transaction, prefixed: str) -> list[str]:
    """The IRIs that `prefix:name` can stand for. Empty if the prefix is not known."""
    prefix, colon, local = prefixed.partition(":")
    if not colon or not local or local.startswith("//"):
        return []
    iris = terms.prefix_iris(tx, prefix)
    if not iris and prefix in WELL_KNOWN_PREFIXES:
        iris = [WELL_KNOWN_PREFIXES[prefix]]
    return [iri + local for iri in iris]


def describe(row: EntityRow) -> str:
    about = [part for part in (row.name != row.id and row.name, row.type) if part]
    return f"{row.id} ({', '.join(about)})" if about else row.id


def _matches(tx: Transaction, reference: str) -> list[EntityRow]:
    if row := entities.by_id(tx, reference):
        return [row]
    iris = expansions(tx, reference)
    if rows := [row for iri in iris if (row := entities.by_id(tx, iri))]:
        return rows
    if rows := _by_name(tx, reference):
        return rows
    if iris:
        # `yago:X` also finds X, but not an X that has an IRI of its own under another prefix.
        local = reference.partition(":")[2]
        row = entities.by_id(tx, local)
        return [row] if row else [row for row in _by_name(tx, local) if "://" not in row.id]
    return []


def _by_name(tx: Transaction, name: str) -> list[EntityRow]:
    rows = entities.by_spelling(tx, [fold(name)])
    if len(rows) < 2:
        return rows
    return (
        [row for row in rows if name == row.former_id]
        or [row for row in rows if name == row.label or name in row.alias_list]
        or [row for row in rows if name == local_name(row.id)]
        or rows
    )
