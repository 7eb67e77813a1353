"""A tag graph's weights count memories, and those that the space has must not count twice."""

import json

import numpy as np

from ripplegraph.exchange.staging import Staging
from ripplegraph.model.arrays import Array
from ripplegraph.model.names import CO_OCCURS
from ripplegraph.model.statements import Details, Statements
from ripplegraph.space.session import WriteSession
from ripplegraph.store import memories


def without_counted(
    session: WriteSession, staging: Staging, rows: Statements, nums: Array, id_prefix: str
) -> Statements:
    """Lower each weight by the memories here that it counted, and drop a row with none left."""
    if not staging.tagged:
        return rows
    counted = _counted(session, staging, nums, id_prefix)
    relation = session.adjacency.vocabulary.numbers.get(CO_OCCURS, -1)
    tags = np.array(list(counted), np.int32)
    fits = np.isin(rows.source, tags) & np.isin(rows.target, tags) & (rows.digest != 0)
    if not counted or not (fits := fits & (rows.relation == relation)).any():
        return rows
    digests, is_kept = np.array(rows.digest), np.ones(len(rows), bool)
    for at in fits.nonzero()[0].tolist():
        shared = len(counted[rows.source.item(at)] & counted[rows.target.item(at)])
        details = staging.details[digests.item(at)]
        properties = json.loads(details.properties or "{}")
        if shared and isinstance(weight := properties.get("weight"), int | float):
            details = Details.of(details.text, properties | {"weight": weight - shared}, None)
            staging.details[details.digest] = details
            digests[at], is_kept[at] = details.digest, weight > shared
    return rows.replace(digest=digests).where(is_kept)


def _counted(
    session: WriteSession, staging: Staging, nums: Array, id_prefix: str
) -> dict[int, set[str]]:
    counted, is_any_absent = {}, False
    for at, (_, memory_ids, is_whole) in staging.tagged.items():
        listed = {id_prefix + each for each in memory_ids}
        [here] = map(set, memories.ids_tagged(session.tx, [nums.item(at)], 2**31).values())
        is_any_absent |= not listed <= here
        # A list that was cut short, and is all here, stands for the rest too.
        if own := here if listed <= here and not is_whole else here & listed:
            counted[nums.item(at)] = own
    if is_any_absent:
        staging.remarks.append(
            "The tag graph counts memories that are not here, so its weights stand in for them. "
            "If you import those later, forget the tag graph's context, or they will count twice."
        )
    return counted
