"""What relation names mean: their parents, inverses and rules."""

import json
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ripplegraph.model.arrays import Array


class Definition(NamedTuple):
    name: str
    parent: str | None = None
    inverse: str | None = None
    exclusive: bool = False
    transitive: bool = False
    symmetric: bool = False
    created_at: int = 0


BUILT_IN = (
    Definition("related_to"),
    Definition("similar_to", "related_to", symmetric=True),
    Definition("very_similar_to", "similar_to", symmetric=True),
    Definition("derived_from", "related_to", transitive=True),
    Definition("associated_with", "related_to"),
    Definition("part_of", "associated_with", "contains", transitive=True),
    Definition("uses", "associated_with", "used_by", transitive=True),
    Definition("extends", "associated_with", "extends_from", transitive=True),
    Definition("depends_on", "associated_with", "required_by", transitive=True),
    Definition("connects_to", "associated_with", "connected_by"),
    Definition("references", "associated_with", "referenced_by"),
    Definition("implements", "associated_with", "implemented_by"),
    Definition("tests", "associated_with", "tested_by"),
    Definition("blocks", "associated_with", "blocked_by"),
    Definition("co_occurs_with", "associated_with", symmetric=True),
    Definition("has_status", exclusive=True),
    Definition("has_priority", exclusive=True),
    Definition("reports_to", exclusive=True),
    Definition("lives_in", exclusive=True),
)


class Rules(NamedTuple):
    """Columns by relation number. `slot` goes by role: twice the number, plus 1 at the target."""

    group: Array
    """The same for a relation and its inverse."""
    flipped: Array
    """Whether the name is an inverse, so that its facts point the other way."""
    symmetric: Array
    slot: Array
    """The same for roles in which an entity has one value at a time, and -1 for all others."""
    exclusive: Array


class Vocabulary:
    """The relation names that statements use, by number, and the definitions in force."""

    def __init__(
        self, names: tuple[str, ...] = (), definitions: tuple[Definition, ...] = ()
    ) -> None:
        self.names = names
        self.definitions = definitions
        self.numbers = {name: number for number, name in enumerate(names)}
        self._defined = {definition.name: definition for definition in BUILT_IN + definitions}
        self._forward = {each.inverse: name for name, each in self._defined.items() if each.inverse}

    @classmethod
    def from_bytes(cls, encoded: bytes) -> "Vocabulary":
        names, definitions = json.loads(encoded)
        return cls(tuple(names), tuple(Definition(*fields) for fields in definitions))

    def to_bytes(self) -> bytes:
        return json.dumps([self.names, self.definitions]).encode()

    def known_at(self, moment: int) -> "Vocabulary":
        earlier = tuple(each for each in self.definitions if each.created_at <= moment)
        return self if earlier == self.definitions else Vocabulary(self.names, earlier)

    def definition(self, name: str) -> Definition:
        return self._defined.get(name) or Definition(name)

    def is_defined(self, name: str) -> bool:
        return name in self._defined or name in self._forward

    def inverse(self, name: str) -> str | None:
        return self._forward.get(name) or self.definition(name).inverse

    def true_name(self, name: str) -> str:
        """The name under which facts are reported: `uses` for `used_by`."""
        return self._forward.get(name, name)

    def exclusive_since(self, name: str) -> int:
        """When the store learned that this relation, or its inverse, is exclusive."""
        names, since, was = (name, self.inverse(name)), 0, {each.name: each for each in BUILT_IN}
        for each in self.definitions:
            earlier = was.get(each.name) or Definition(each.name)
            if each.name in names and each.exclusive and not earlier.exclusive:
                since = each.created_at
            was[each.name] = each
        return since

    def under(self, names: Iterable[str]) -> set[tuple[str, bool]]:
        """Each name that a filter on these matches, and whether it reads backwards."""
        found: set[tuple[str, bool]] = set()
        waiting = [(name, False) for name in names]
        while waiting:
            name, backwards = entry = waiting.pop()
            if entry in found:
                continue
            found.add(entry)
            waiting += [(child, backwards) for child in self._children.get(name, ())]
            if opposite := self._seen_from_target(name):
                waiting.append((opposite, not backwards))
        return found

    def outward_roles(self, names: Iterable[str] | None) -> Array:
        """By role, whether a step from that end goes out along one of these relations, or any."""
        if names is None:
            flipped, symmetric = self.rules.flipped, self.rules.symmetric
            return np.column_stack((~flipped | symmetric, flipped | symmetric)).ravel()
        roles = np.zeros(2 * len(self.names), bool)
        for name, backwards in self.under(names):
            if name in self.numbers:
                roles[2 * self.numbers[name] + backwards] = True
        return roles

    @cached_property
    def rules(self) -> Rules:
        codes = dict(self.numbers)

        def code(name: str) -> int:
            return codes.setdefault(name, len(codes))

        ends = [end for name in self.names for end in (name, self._seen_from_target(name))]
        slots = [code(end) if end and self.definition(end).exclusive else -1 for end in ends]
        slot = np.array(slots, np.int32)
        return Rules(
            group=np.array([code(self.true_name(name)) for name in self.names], np.int32),
            flipped=np.array([name in self._forward for name in self.names], bool),
            symmetric=np.array([self.definition(name).symmetric for name in self.names], bool),
            slot=slot,
            exclusive=(slot[::2] >= 0) | (slot[1::2] >= 0),
        )

    def changed_since(self, earlier: "Vocabulary") -> Array:
        """By relation number, whether its statements may now add up to other facts."""
        return np.array(
            [self._meaning(name) != earlier._meaning(name) for name in self.names], bool
        )

    def _meaning(self, name: str) -> tuple[str | bool | None, ...]:
        opposite = self._seen_from_target(name)
        exclusive = [bool(end and self.definition(end).exclusive) for end in (name, opposite)]
        return (self.true_name(name), opposite, *exclusive)

    def _seen_from_target(self, name: str) -> str | None:
        return name if self.definition(name).symmetric else self.inverse(name)

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        children = defaultdict(list)
        for name, definition in self._defined.items():
            if definition.parent:
                children[definition.parent].append(name)
        return children
