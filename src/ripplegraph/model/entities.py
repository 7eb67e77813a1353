"""An entity as it is stored: the spellings that find it, and what a merge makes of it."""

import json
from typing import Any, NamedTuple

from ripplegraph.model.names import AUTO_PREFIX, TAG_PREFIX, fold, local_name, name_from_id
from ripplegraph.model.shapes import Entity

_SHARED_FIELDS = ("type", "summary", "aliases", "properties")

ERASED = -1
"""As `merged_into`: the entity is gone, and only its number is left for the log."""


class EntityRow(NamedTuple):
    num: int
    id: str
    name: str | None = None
    type: str | None = None
    summary: str | None = None
    aliases: str | None = None
    properties: str | None = None
    former_id: str | None = None
    """The id that it had before an entity with an id of its own adopted it."""
    merged_into: int | None = None
    absorbed: str | None = None
    """If others are merged into it: them, their spellings, and its fields without theirs."""

    @property
    def label(self) -> str:
        return self.name or name_from_id(self.id)

    @property
    def is_tag(self) -> bool:
        return self.id.startswith(TAG_PREFIX)

    @property
    def is_named_by_id(self) -> bool:
        """Whether its name says nothing that its id, now or before, does not."""
        ids = (each.rpartition("~")[0] or each for each in (self.id, self.former_id) if each)
        return not self.name or any(fold(each).endswith(fold(self.name)) for each in ids)

    @property
    def alias_list(self) -> list[str]:
        return json.loads(self.aliases) if self.aliases else []

    @property
    def property_map(self) -> dict[str, Any]:
        return json.loads(self.properties) if self.properties else {}

    @property
    def spellings(self) -> set[str]:
        if self.merged_into is not None:
            return set()
        if self.is_tag:
            return {fold(self.id)}
        names = [self.name, self.former_id, *self.alias_list]
        if self.absorbed:
            names += json.loads(self.absorbed)["spellings"]
        if not (self.name and self.id.startswith(AUTO_PREFIX)):
            names += [self.id, local_name(self.id)]
        return {fold(name) for name in names if name}

    @property
    def members(self) -> list[int]:
        """Itself, and those merged into it."""
        return [self.num, *(json.loads(self.absorbed)["members"] if self.absorbed else ())]

    @property
    def alone(self) -> "EntityRow":
        """Without what it has from those merged into it."""
        return (
            self._replace(absorbed=None, **json.loads(self.absorbed)["own"])
            if self.absorbed
            else self
        )

    def absorbing(self, others: list["EntityRow"]) -> "EntityRow":
        """With their names as aliases, and their fields where it has none."""
        if not others:
            return self
        rows = [self, *others]
        absorbed = {
            "members": [row.num for row in others],
            "spellings": sorted(
                {s for row in others for s in row._replace(merged_into=None).spellings}
            ),
            "own": {field: getattr(self, field) for field in _SHARED_FIELDS},
        }
        properties: dict[str, Any] = {}
        for row in rows:
            properties = row.property_map | properties
        return self._replace(
            type=next((row.type for row in rows if row.type), None),
            summary=next((row.summary for row in rows if row.summary), None),
            absorbed=json.dumps(absorbed, ensure_ascii=False),
        ).with_values([name for row in others for name in (row.label, *row.alias_list)], properties)

    def edited_to(self, new: "EntityRow") -> "EntityRow":
        """The new row, with what it changes also made to the fields that this has `alone`."""
        if not self.absorbed:
            return new
        own, was, now = self.alone, self.property_map, new.property_map
        kept = {key: value for key, value in own.property_map.items() if key in now}
        own = own._replace(
            type=own.type if new.type == self.type else new.type,
            summary=own.summary if new.summary == self.summary else new.summary,
        ).with_values(
            [each for each in new.alias_list if each not in self.alias_list],
            kept | {key: value for key, value in now.items() if was.get(key) != value},
        )
        absorbed = json.loads(self.absorbed)
        absorbed["own"] = {field: getattr(own, field) for field in _SHARED_FIELDS}
        return new._replace(absorbed=json.dumps(absorbed, ensure_ascii=False))

    def with_values(self, aliases: list[str], properties: dict[str, Any]) -> "EntityRow":
        """With more aliases, and with these as all of its properties."""
        aliases = [each for each in dict.fromkeys(self.alias_list + aliases) if each != self.label]
        return self.holding(aliases, properties)

    def holding(self, aliases: list[str], properties: dict[str, Any]) -> "EntityRow":
        return self._replace(
            aliases=json.dumps(aliases, ensure_ascii=False) if aliases else None,
            properties=json.dumps(properties, ensure_ascii=False) if properties else None,
        )

    def to_entity(self) -> Entity:
        return Entity(
            id=self.id,
            name=self.label,
            type=self.type,
            aliases=self.alias_list,
            summary=self.summary,
            properties=self.property_map,
        )


def erased_entity(num: int) -> EntityRow:
    # Like a tag, which searches leave out. No label has such an id, since those are in lower case.
    return EntityRow(num, f"{TAG_PREFIX}~X{num}", merged_into=ERASED)
