"""Storing the entities that an import names and describes."""

from collections import defaultdict
from itertools import chain
from typing import NamedTuple

import numpy as np

from ripplegraph.exchange.staging import Problem, Staging
from ripplegraph.formats.records import MARK, parts_of
from ripplegraph.model.arrays import Array
from ripplegraph.model.errors import AmbiguousError, NotFoundError
from ripplegraph.model.literals import Value
from ripplegraph.model.names import AUTO_PREFIX, TAG_PREFIX, TAG_TYPE, fold, name_from_id
from ripplegraph.store import descriptions, terms
from ripplegraph.store.descriptions import Descriptions
from ripplegraph.store.entities import EntityRow
from ripplegraph.store.transaction import WriteTransaction
from ripplegraph.writing.claims import DEFAULT_CONTEXT
from ripplegraph.writing.descriptions import atoms, described, name_in, values_of
from ripplegraph.writing.entities import Finder, upsert

_RESERVED = (AUTO_PREFIX, TAG_PREFIX)


class Subjects(NamedTuple):
    nums: Array
    """The entity of each staged reference, or -1 where a name fits several."""
    adopted: list[EntityRow]


def store_subjects(
    tx: WriteTransaction, staging: Staging, contexts: list[int], id_prefix: str
) -> Subjects:
    """Ids come before names, so the order of the files does not decide what a name finds."""
    references, first_new = staging.ids.texts(), tx.head.entities
    special = [at for at, each in enumerate(references) if each.startswith((MARK, *_RESERVED))]
    ids, places = _ids(references, special, staging)
    said: dict[int, list[Value]] = defaultdict(list)
    for at, own in staging.descriptions.items():
        said[places[at]] += chain.from_iterable(own.values())
    said.pop(-1, None)
    before: dict[int, EntityRow] = {}

    def describe(row: EntityRow, values: list[Value]) -> EntityRow:
        if row.num >= 0:
            before.setdefault(row.num, row)
        return described(row, values)

    def revise(place: int, row: EntityRow) -> EntityRow:
        values = said.get(place, [])
        _report_renaming(staging, row, values)
        row = describe(row, values) if values else row
        if row.is_tag:
            row = row._replace(type=TAG_TYPE)
        if not row.name and (id_prefix or ids[place].startswith(_RESERVED)):
            bare = ids[place].removeprefix(AUTO_PREFIX).removeprefix(TAG_PREFIX)
            return row._replace(name=name_from_id(bare or ids[place]))
        return row

    if id_prefix:
        prefixed = [each if each.startswith(_RESERVED) else id_prefix + each for each in ids]
        upserted = upsert(tx, prefixed, range(len(ids)), revise)
    else:
        upserted = upsert(tx, ids, said.keys() | {places[at] for at in special} - {-1}, revise)
    nums = np.append(upserted.nums, np.int32(-1))[places] if special else upserted.nums

    finder = Finder(tx)
    for at in (at for at in special if places[at] < 0):
        values = list(chain.from_iterable(staging.descriptions.get(at, {}).values()))
        try:
            name = parts_of(references[at])[1].strip()
            nums[at] = finder.upsert(name, lambda row: describe(row, values))  # noqa: B023
        except (AmbiguousError, NotFoundError) as error:
            message = f"{error} What is said of it was left out."
            staging.report([Problem(file=None, line=None, message=message)])
    _keep_descriptions(
        tx, staging, nums, contexts, {n: r for n, r in before.items() if n < first_new}
    )
    return Subjects(nums, upserted.adopted)


def _ids(
    references: list[str], special: list[int], staging: Staging
) -> tuple[list[str], list[int] | range]:
    """The distinct ids, and each reference's place among them. A name has the place -1."""
    if not special:
        return references, range(len(references))
    groups: dict[str, set[str]] = defaultdict(set)
    for group, identifier in (parts_of(references[at]) for at in special):
        if group:
            groups[identifier].add(group)
    clashing = {group for own in groups.values() if len(own) > 1 for group in own}
    if clashing:
        staging.remarks.append(
            f"The id groups {', '.join(sorted(clashing))} share ids, so theirs are written as "
            f"{min(clashing)}:id."
        )
    place_of: dict[str, int] = {}
    places = [
        -1
        if group == ""
        else place_of.setdefault(f"{group}:{each}" if group in clashing else each, len(place_of))
        for group, each in map(parts_of, references)
    ]
    for at in (at for at in special if places[at] < 0):
        # A name that is one of the import's own ids means that entity, whatever its prefix.
        places[at] = place_of.get(parts_of(references[at])[1], -1)
    return list(place_of), places


def _report_renaming(staging: Staging, row: EntityRow, values: list[Value]) -> None:
    name = name_in(values) if row.name and not row.is_tag else None
    if name and fold(name) not in row.spellings:
        message = (
            f"{row.id} is known as {row.name!r} but arrives as {name!r}, which became an alias. "
            "If the file numbers other things, its ids need an `id_prefix`."
        )
        staging.report([Problem(file=None, line=None, message=message)])


def _keep_descriptions(
    tx: WriteTransaction,
    staging: Staging,
    nums: Array,
    contexts: list[int],
    before: dict[int, EntityRow],
) -> None:
    given: dict[int, Descriptions] = defaultdict(dict)
    for at, own in staging.descriptions.items():
        for context, values in own.items():
            given[nums.item(at)].setdefault(contexts[context], []).extend(values)
    given.pop(-1, None)
    known = descriptions.of(tx, given)
    changed = {}
    for num, own in given.items():
        had = known.get(num, {})
        if num in before and (confirmed := _callers_own(before[num], had, own)):
            [context] = terms.number_contexts(tx, [DEFAULT_CONTEXT])
            own.setdefault(context, []).extend(confirmed)
        now = had | {
            context: list({repr(each): each for each in had.get(context, []) + values}.values())
            for context, values in own.items()
        }
        if now != had:
            changed[num] = now
    descriptions.replace(tx, {num: own for num, own in changed.items() if num in known})
    descriptions.insert(tx, {num: own for num, own in changed.items() if num not in known})


def _callers_own(row: EntityRow, had: Descriptions, arriving: Descriptions) -> list[Value]:
    """What a caller gave and a file now repeats. It must stay when that file is forgotten."""
    repeated = atoms(chain(*arriving.values())) - atoms(chain(*had.values()))
    own = values_of(row.alone._replace(name=None) if row.is_named_by_id else row.alone)
    return [each for each in own if atoms([each]) & repeated]
