"""The whole search: candidates, their evidence, their rivals, and which of each pair to keep."""

from typing import NamedTuple

import numpy as np

from ripplegraph.infer.duplicates import candidates, nearby, rarity, rivals
from ripplegraph.infer.duplicates.profiles import is_considered, rows_of
from ripplegraph.infer.duplicates.surroundings import Surroundings
from ripplegraph.infer.duplicates.weighing import Scales
from ripplegraph.model.arrays import distinct
from ripplegraph.model.entities import EntityRow
from ripplegraph.model.names import AUTO_PREFIX, fold
from ripplegraph.model.statements import pair_key
from ripplegraph.space.handle import Space
from ripplegraph.space.view import View

_READ_ALL_UP_TO = 2000
_SAMPLE = 20_000


class Proposal(NamedTuple):
    keep: EntityRow
    merge: EntityRow
    score: float
    reasons: list[str]


def propose(
    space: Space, view: View, entity: EntityRow | None, kind: str | None, threshold: float
) -> list[Proposal]:
    """Best first. What the caller should know is added to the view's notes."""
    if entity and not is_considered(entity):
        view.notes.append(f"{entity.id} is of a kind that is never proposed for merging.")
        return []
    surroundings, scales = Surroundings(view), _scales(space, view, entity)
    matches = list(scales.matches(view.tx, surroundings))
    scored = [
        (round(score, 3), match)
        for score, match in rivals.scored(matches, scales.conflicts)
        if not entity or entity.num in match.nums
    ]
    kept = [(score, match) for score, match in scored if score >= threshold]
    nums = sorted({num for _, match in kept for num in match.nums})
    rows, facts = {row.num: row for row in rows_of(view.tx, nums)}, surroundings.fact_counts(nums)

    def precedence(row: EntityRow) -> tuple[int, bool, str]:
        return -facts[row.num], row.id.startswith(AUTO_PREFIX), row.id

    proposals = []
    for score, match in kept:
        keep, merge = sorted((rows[num] for num in match.nums), key=precedence)
        if not kind or fold(kind) in (fold(keep.type or ""), fold(merge.type or "")):
            proposals.append(Proposal(keep, merge, score, match.reasons))
    if kept and not proposals:
        view.notes.append(f"No pair has the type {kind!r}; leave out `entity_type` for the others.")
    elif not kept and (best := max((score for score, _ in scored), default=0)) >= 0.1:
        view.notes.append(f"The best pair scores {best:g}; lower `threshold` to see it.")
    return sorted(proposals, key=lambda each: (-each.score, each.keep.id, each.merge.id))


def _scales(space: Space, view: View, entity: EntityRow | None) -> Scales:
    tx, size = view.tx, view.tx.head.entities
    if not entity or size <= _READ_ALL_UP_TO:
        found = candidates.among(rows_of(tx, range(size)), size)
        if not entity and (crowded := (found.namesakes > candidates.LARGEST_BLOCK).sum()):
            view.notes.append(
                f"{crowded:,} entities each share a name with {candidates.LARGEST_BLOCK} or more "
                "others, and were compared only with exact copies. Give one as `entity` for more."
            )
        of_names, sample = rarity.Rarity(found.word_counts, size), _SAMPLE
    else:
        found = candidates.among(rows_of(tx, nearby.near(space, view.session, entity)), size)
        of_names, sample = nearby.estimated_rarity(tx, found.word_counts), nearby.SAMPLE
    if entity:
        others = found.namesakes.nonzero()[0]
        others = others[others != entity.num]
        own = pair_key(others, np.array(entity.num))
        found = found._replace(pairs=distinct(np.concatenate((found.pairs, own))))
    return Scales(found, of_names, rarity.of_details(tx, rarity.sample(tx, sample)))
