"""Storing the entities that an import names and describes."""

from collections import defaultdict
from functools import partial
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from ripplegraph.exchange.staging import Problem, Staging
from ripplegraph.formats.records import MARK, parts_of
from ripplegraph.model.arrays import Array, batches, pack
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.errors import AmbiguousError, NotFoundError
from ripplegraph.model.literals import Value
from ripplegraph.model.names import AUTO_PREFIX, TAG_PREFIX, TAG_TYPE, fold, name_from_id
from ripplegraph.store import descriptions
from ripplegraph.store.transaction import WriteTransaction
from ripplegraph.writing.descriptions import described, name_in, once_each
from ripplegraph.writing.entities import Finder, upsert
from ripplegraph.writing.provenance import as_callers_too, callers_own

_RESERVED = (AUTO_PREFIX, TAG_PREFIX)
_ENTITIES_IN_A_BATCH = 200
_NAMES_IN_A_BATCH = 2000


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
    subjects, _ = staging.values.columns()
    said = staging.values.grouped(np.array(places, np.int32)[subjects] if special else subjects)
    before: dict[int, EntityRow] = {}

    def describe(row: EntityRow, values: list[Value]) -> EntityRow:
        if row.num >= 0:
            before.setdefault(row.num, row)
        return described(row, values)

    def revise(place: int, row: EntityRow) -> EntityRow:
        values = said[place]
        if row.name:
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
        upserted = upsert(tx, ids, {*said, *(places[at] for at in special)} - {-1}, revise)
    nums = np.append(upserted.nums, np.int32(-1))[places] if special else upserted.nums

    finder, by_name = Finder(tx), [at for at in special if places[at] < 0]
    said = staging.values.grouped(np.where(np.isin(subjects, by_name), subjects, -1))
    for batch in batches(by_name, _NAMES_IN_A_BATCH):
        names = {at: parts_of(references[at])[1].strip() for at in batch}
        with finder.expecting(names.values()):
            for at, name in names.items():
                try:
                    nums[at] = finder.upsert(name, partial(describe, values=said[at]))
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
    name = name_in(values) if not row.is_tag else None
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
    subjects, staged_contexts = staging.values.columns()
    said = staging.values.grouped(pack(nums[subjects], np.array(contexts, int)[staged_contexts]))
    arriving = (
        (num, {pair & 0xFFFFFFFF: once_each(said[pair]) for pair in pairs})
        for num, pairs in groupby(said, lambda pair: pair >> 32)
    )
    while given := dict(islice(arriving, _ENTITIES_IN_A_BATCH)):
        known = descriptions.of(tx, given)
        for num in given.keys() & before.keys():
            confirmed = callers_own(before[num], known.get(num, {}), given[num])
            given[num] = as_callers_too(tx, given[num], confirmed)
        changed = {}
        for num, had in known.items():
            own = given.pop(num)
            now = had | {each: once_each(had.get(each, []) + own[each]) for each in own}
            if now != had:
                changed[num] = now
        descriptions.replace(tx, changed)
        descriptions.insert(tx, given)
