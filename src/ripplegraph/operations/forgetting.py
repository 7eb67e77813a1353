"""Forgetting a part of a space, or all of it."""

from functools import partial
from typing import Self

import numpy as np
from pydantic import Field, model_validator

from ripplegraph.erasing.forgetting import Forgetting, Target
from ripplegraph.model.arguments import Arguments, Name
from ripplegraph.model.arrays import Array
from ripplegraph.model.entities import ERASED
from ripplegraph.model.errors import InvalidInputError, NotFoundError
from ripplegraph.model.names import fact_id
from ripplegraph.model.shapes import Entity, Fact, Memory, Shape
from ripplegraph.model.time import OPEN
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import claim_named, read_facts, whole_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.lookalikes import closest
from ripplegraph.space.mentions import linked_or_mentioning
from ripplegraph.space.resolve import resolve
from ripplegraph.space.scrubbing import scrubbing
from ripplegraph.space.session import WriteSession
from ripplegraph.space.view import View
from ripplegraph.store import entities, erasing, history, memories, statements, terms
from ripplegraph.store.memories import Link, Selection
from ripplegraph.store.transaction import Transaction, WriteTransaction
from ripplegraph.writing.claims import DEFAULT_CONTEXT

_LISTED = 20
_CHARACTERS_SHOWN = 200
_SELECTORS = ("memory", "entity", "context", "thread", "fact")


class Forget(Arguments):
    memory: Name | None = Field(None, description="A memory's id.")
    entity: Name | None = Field(None, description="An entity, with the memories about it.")
    context: Name | None = Field(None, description="All that came from this source.")
    thread: Name | None = Field(None, description="All memories of this thread.")
    fact: Name | None = Field(None, description="A fact's id.")
    dry_run: bool = Field(False, description="Only show what would go.")

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if sum(getattr(self, name) is not None for name in _SELECTORS) != 1:
            raise ValueError(f"Give exactly one of {', '.join(_SELECTORS)}.")
        return self


class Receipt(Shape):
    memories: list[Memory]
    memories_total: int
    facts: list[Fact]
    facts_total: int
    entities: list[Entity]
    entities_total: int
    statements: int
    changed: list[Entity]
    """As they were. They stay, without what the context said of them."""
    changed_total: int
    kept: list[Fact]
    kept_total: int
    reopened: list[Fact]
    reopened_total: int
    mentioned_in: list[Memory]
    """Memories that only mention the entity. They stay."""
    mentioned_in_total: int
    notes: list[str]
    dry_run: bool


@operation("change")
def forget(space: Space, arguments: Forget) -> Receipt:
    """Erase a memory, entity, context, thread or fact for good, from history too.

    What came from it goes with it. A fact that another statement supports is kept, and what a
    forgotten fact had ended reopens. It cannot be undone, so look first with `dry_run`.
    """
    with scrubbing(space.workspace) as scrub, space.write(dry_run=arguments.dry_run) as session:
        tx, target = session.tx, _target(session, arguments)
        before, mentions = View(session), _only_mentioning(session, target)
        receipt = {
            "memories": _excerpts(tx, target.memories),
            "memories_total": len(target.memories),
            "mentioned_in": _excerpts(tx, mentions),
            "mentioned_in_total": len(mentions),
            "notes": _notes(tx, arguments),
        }
        space.progress("Forgetting", 0, 3)
        forgetting = Forgetting(session, target)
        removed, kept, reopened, _ = forgetting.outcome
        if arguments.fact and not len(removed):
            raise InvalidInputError(
                f"{arguments.fact} counts the memories that carry two tags. Forget those, or a tag."
            )
        erased = _entities(tx, target, forgetting.subjects.erased)
        receipt |= {
            "facts": read_facts(before, removed[:_LISTED]),
            "facts_total": len(removed),
            "entities": erased,
            "entities_total": len(forgetting.subjects.erased),
            "statements": int(np.count_nonzero(forgetting.rows.nums < tx.began_at.statements)),
            "changed": _entities(tx, target, forgetting.subjects.stripped),
            "changed_total": len(forgetting.subjects.stripped),
        }
        if not arguments.dry_run:
            space.progress("Forgetting", 1, 3)
            names = forgetting.finish()
            database = space.workspace.database
            scrub.owe(space.name, partial(history.delete, database, tx.head.space, names))
        receipt |= _listed(session, "kept", kept) | _listed(session, "reopened", reopened)
        space.progress("Forgetting", 2, 3)
    space.progress("Forgetting", 3, 3)
    return Receipt.model_validate(receipt | {"dry_run": arguments.dry_run})


def _target(session: WriteSession, arguments: Forget) -> Target:
    tx = session.tx
    if arguments.fact:
        belief = session.adjacency.belief
        return Target([], claims=whole_facts(belief, claim_named(belief, arguments.fact)).num)
    if arguments.entity:
        row = resolve(tx, arguments.entity)
        links = memories.linking(tx, row.members, Link.ABOUT)
        return Target(sorted({memory for memory, _ in links}), entity=row)
    if context := arguments.context:
        nums = memories.stored_by(tx, OPEN, [context]).tolist()
        if nums or context == DEFAULT_CONTEXT or terms.context_numbers(tx, [context]):
            return Target(nums, context=context)
        close = closest(context, terms.contexts_in_use(tx, 1000))
        remedy = f"Did you mean {close[0]!r}?" if close else "system_status lists the contexts."
        raise NotFoundError(f"Nothing came from the context {context!r}. {remedy}")
    if arguments.thread:
        thread = Selection(thread=arguments.thread)
        if nums := memories.page(tx, thread, 2**31, 0, latest_first=False)[0]:
            return Target(nums)
        raise NotFoundError(f"No memory is in the thread {arguments.thread!r}. See list_memories.")
    if found := memories.nums_by_id(tx, [arguments.memory or ""]):
        return Target([*found.values()])
    raise NotFoundError(
        f"No memory has the id {arguments.memory!r}. If it was deleted, what it stated is still in "
        "history as retracted facts: `changes` lists them, and `fact` forgets each."
    )


def _only_mentioning(session: WriteSession, target: Target) -> list[int]:
    if not target.entity or target.entity.is_tag:
        return []
    about, entity = set(target.memories), target.entity
    nums = [num for _, num in linked_or_mentioning(session, entity)]
    nums += memories.written_by(session.tx, [entity.label, *entity.alias_list])
    return [num for num in dict.fromkeys(nums) if num not in about]


def _notes(tx: Transaction, arguments: Forget) -> list[str]:
    if not (arguments.thread and (orphans := statements.of_deleted_memories(tx))):
        return []
    listed = ", ".join(map(fact_id, orphans[:_LISTED])) + " and more" * (len(orphans) > _LISTED)
    return [
        f"History still has what deleted memories had stated: {listed}. If any was of this thread, "
        "forget it by `fact`."
    ]


def _excerpts(tx: Transaction, nums: list[int]) -> list[Memory]:
    rows = map(memories.by_num(tx, nums[:_LISTED]).__getitem__, nums[:_LISTED])
    return [row.excerpt(_CHARACTERS_SHOWN) for row in rows]


def _entities(tx: Transaction, target: Target, nums: list[int]) -> list[Entity]:
    """An automatic tag has lost its name already, along with its last memory."""
    rows = entities.by_num(tx, nums[:_LISTED])
    rows |= {target.entity.num: target.entity} if target.entity else {}
    return [rows[num].to_entity() for num in nums[:_LISTED] if rows[num].merged_into != ERASED]


def _listed(session: WriteSession, name: str, claims: Array) -> dict[str, object]:
    return {name: read_facts(View(session), claims[:_LISTED]), f"{name}_total": len(claims)}


class DropSpace(Arguments):
    name: Name = Field(description="The name of the space in use, to confirm.")
    dry_run: bool = Field(False, description="Only count what would go.")


class DroppedSpace(Shape):
    space: str
    entities: int
    facts: int
    memories: int
    dry_run: bool


@operation("change", "name")
def drop_space(space: Space, arguments: DropSpace) -> DroppedSpace:
    """Erase the whole space for good, with its history, vectors and indexes."""
    if arguments.name != space.name:
        raise InvalidInputError(
            f"The space in use is {space.name!r}. To drop {arguments.name!r}, work in it as well: "
            "give it as `space` too."
        )
    database = space.workspace.database
    with space.read() as session:
        if session.tx.head.space < 0:
            raise NotFoundError(f"No space is called {space.name!r}. list_spaces shows them all.")
        dropped = DroppedSpace(
            space=space.name,
            entities=entities.count(session.tx),
            facts=session.adjacency.fact_count,
            memories=memories.count(session.tx),
            dry_run=arguments.dry_run,
        )
    if not arguments.dry_run:
        with scrubbing(space.workspace) as scrub, database.write(space=space.key) as connection:
            erasing.delete_space(tx := WriteTransaction(connection, space.name))
            scrub.owe(space.name, partial(history.delete, database, tx.head.space, None))
        space.cache.clear()
    return dropped
