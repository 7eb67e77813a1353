"""Defining what a relation means."""

from typing import Annotated

from pydantic import Field

from ripplegraph.infer.discovery import withdraw
from ripplegraph.model.arguments import Arguments, Name, Text
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.names import MAX_NAME_LENGTH
from ripplegraph.model.statements import Method
from ripplegraph.model.vocabulary import Definition, Vocabulary
from ripplegraph.operations.registry import operation
from ripplegraph.space.handle import Space
from ripplegraph.space.view import View
from ripplegraph.store import terms
from ripplegraph.writing.claims import relation_for
from ripplegraph.writing.effects import Consequences, consequences

NameOrNothing = Annotated[Text, Field(max_length=MAX_NAME_LENGTH)]


class DefineRelation(Arguments):
    name: Name = Field(description="The relation.")
    parent: NameOrNothing | None = Field(
        None, description="A filter on the parent also matches this. Empty removes it."
    )
    inverse: NameOrNothing | None = Field(
        None, description="Its name when read backwards. Empty removes it."
    )
    exclusive: bool | None = Field(
        None, description="A source has one target at a time, so a later one ends the earlier."
    )
    transitive: bool | None = Field(None, description="A to B and B to C imply A to C.")
    symmetric: bool | None = Field(None, description="A to B is the same fact as B to A.")
    dry_run: bool = Field(False, description="Only report what would change.")


class DefinedRelation(Consequences):
    name: str
    parent: str | None
    inverse: str | None
    exclusive: bool
    transitive: bool
    symmetric: bool
    dry_run: bool


@operation("change", "name")
def define_relation(space: Space, arguments: DefineRelation) -> DefinedRelation:
    """Define a relation, or change a definition. What you leave out stays as it is.

    It applies to the facts already stored, and reports those that it ended, reopened or left
    in conflict.
    """
    with space.write(dry_run=arguments.dry_run) as session:
        before, name = session.adjacency.belief, relation_for(session, arguments.name)
        changes = arguments.model_dump(exclude={"name", "dry_run"}, exclude_none=True)
        for field in changes.keys() & {"parent", "inverse"}:
            changes[field] = (
                relation_for(session, changes[field]) if changes[field].strip() else None
            )
        if changes.get("inverse") == before.vocabulary.inverse(name):
            changes.pop("inverse", None)
        definition = before.vocabulary.definition(name)._replace(**changes)
        if definition != before.vocabulary.definition(name) or "inverse" in changes:
            _check(before.vocabulary, definition, changes_inverse="inverse" in changes)
            terms.add_definition(session.tx, definition, session.tx.now)
        if before.vocabulary.definition(name).transitive and not definition.transitive:
            withdraw(session, [Method.TRANSITIVE], View(session).wanted_relations([name]))

        view = View(session)
        vocabulary = view.belief.vocabulary
        redefined = view.belief.layers.of_relations(vocabulary.changed_since(before.vocabulary))
        session.resettled.append(redefined)
        return DefinedRelation(
            name=name,
            parent=definition.parent,
            inverse=vocabulary.inverse(name),
            exclusive=definition.exclusive,
            transitive=definition.transitive,
            symmetric=definition.symmetric,
            dry_run=arguments.dry_run,
            **dict(consequences(view, before, redefined)),
        )


def _check(vocabulary: Vocabulary, definition: Definition, *, changes_inverse: bool) -> None:
    name, parent, inverse = definition[:3]
    true_name = vocabulary.true_name(name)
    if true_name != name and (changes_inverse or definition.symmetric):
        raise InvalidInputError(_paired(name, true_name, true_name))
    if inverse == name or (inverse and definition.symmetric):
        raise InvalidInputError(
            f"{name} can be symmetric, or have an inverse with another name. Choose one."
        )
    if inverse and changes_inverse:
        if vocabulary.definition(inverse).symmetric:
            raise InvalidInputError(f"{inverse} is symmetric, so it is no inverse. Choose another.")
        if partner := vocabulary.inverse(inverse):
            raise InvalidInputError(_paired(inverse, partner, vocabulary.true_name(inverse)))
    if parent and any(parent == below for below, _ in vocabulary.under([name])):
        raise InvalidInputError(
            f"{parent} is {name} itself or stands under it. Choose another parent."
        )


def _paired(name: str, partner: str, defined_on: str) -> str:
    return (
        f"{name} is the inverse of {partner}. To part them, give {defined_on} an empty `inverse`."
    )
