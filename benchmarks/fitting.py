"""Refits the weights of recall's signals on the even-numbered questions, and rewrites their file.

At each pick, every gold passage that is still open should outscore all the others: a softmax loss,
minimised by Newton's method. The picks depend on the weights, so this is done a few times over.
"""

import argparse
import json
import os
from pathlib import Path

import numpy as np

from benchmarks.recall_sets import NOTES, RecallSet, recall_sets, share_found
from ripplegraph.operations.recall import DEPTH, Recall, understood
from ripplegraph.search.recall import ranking
from ripplegraph.search.recall.channels import Channels
from ripplegraph.search.recall.gathering import gather
from ripplegraph.search.recall.pool import Pool
from ripplegraph.search.recall.scope import Scope
from ripplegraph.space.handle import Space
from ripplegraph.space.view import View
from ripplegraph.space.workspace import Workspace
from ripplegraph.store import memories
from ripplegraph.store.memories import Selection

SET_BY_JUDGEMENT = ("identifiers_matched", "linked_to_topics", "importance", "recency")
"""The public sets have next to nothing that these measure."""
FIXED = (*SET_BY_JUDGEMENT, "cross_encoder")
SAY = {"locomo": 2.5, "longmemeval": 0.6, "musique": 1.0, "2wiki": 0.6, "hotpotqa": 0.6}
SAY |= {NOTES.name: 0.6}
SAY_OF_PLAIN = 0.25
SHRINKAGE = 2e-3
ROUNDS = 3


def pools(each):
    """Each question, its pool, and the memory id of each passage there."""
    for name, _ in each.spaces():
        space = Space(Workspace(each.home), name)
        for question in each.questions[name]:
            asked = Recall(query=question["question"], asked_at=question.get("asked_at"))
            query, parsed = understood(space, asked)
            with space.read() as session:
                scope = Scope(View(session), query, parsed, Selection())
                channels = Channels(scope, DEPTH)
                pool = Pool(scope, gather(scope, channels, each.top_k).items, channels.links)
                pool.nearby_matches  # noqa: B018 - the last thing that needs the database
                ids = memories.ids(session.tx, nums := pool.traits["memory"].tolist())
            yield question, pool, np.array([ids[num] for num in nums])
        space.close()


def contests(question, pool, ids, weights):
    """For each pick and each gold memory still open: the rivals' signals less its own."""
    is_gold = np.isin(ids, question["gold"])
    for step in ranking.picking(pool, weights, rerank=False):
        rivals = step.signals[:, step.is_open & ~is_gold].T
        for gold in set(ids[step.is_open & is_gold]):
            best = np.where(ids == gold, step.scores, -np.inf).argmax()
            yield (rivals - step.signals[:, best]).astype(np.float32)


def fitted(weights, margins, says):
    values = np.array([weights[name] for name in ranking.SIGNAL_NAMES])
    is_free = ~np.isin(ranking.SIGNAL_NAMES, FIXED)
    owners = np.arange(len(margins)).repeat([len(each) for each in margins])
    starts = owners.searchsorted(np.arange(len(margins)))
    rows, says = np.concatenate(margins), np.array(says) / sum(says)
    pull = 2 * SHRINKAGE * rows.var(axis=0) + 1e-6

    def loss_and_chances(values):
        odds = np.exp((rows @ values).clip(max=60))
        totals = 1 + np.bincount(owners, odds)
        return says @ np.log(totals) + pull @ values**2 / 2, odds / totals[owners]

    loss, chances = loss_and_chances(values)
    for _ in range(12):
        means = np.add.reduceat(rows * chances[:, None], starts)
        slope = says @ means + pull * values
        curve = (rows.T * (chances * says[owners])) @ rows - (means.T * says) @ means
        step = np.zeros(len(values))
        step[is_free] = np.linalg.solve(
            (curve + np.diag(pull))[is_free][:, is_free], slope[is_free]
        )
        while (trial := loss_and_chances(values - step))[0] > loss + 1e-9:
            step /= 2
        values, (loss, chances) = values - step, trial
    return dict(zip(ranking.SIGNAL_NAMES, values.round(2).tolist(), strict=True)), loss


def refit(prepared, weights):
    margins, says = [], []
    for each, cases in prepared.items():
        say = SAY[each.source.name] * (SAY_OF_PLAIN if each.is_plain else 1) / len(cases)
        for question, pool, ids in cases:
            if question["number"] % 2 == 0:
                own = [rows for rows in contests(question, pool, ids, weights) if len(rows)]
                margins += own
                says += [say / len(question["gold"])] * len(own)
    return fitted(weights, margins, says)


def report(prepared, weights):
    print("\n| Set | Fitted half | Other half |\n|---|---|---|")
    for each, cases in prepared.items():
        halves = [], []
        for question, pool, ids in cases:
            ranked = ranking.by_signals(pool, weights, rerank=False).items[: each.top_k]
            found = share_found(question, ids[pool.items.searchsorted(ranked)])
            halves[question["number"] % 2].append(found)
        print(f"| {each.name} | {' | '.join(f'{100 * np.mean(half):.1f}' for half in halves)} |")


def main():
    parser = argparse.ArgumentParser("make weights ARGS=")
    parser.add_argument("--folder", type=Path, default=Path(".bench"), help="Keeps the stores.")
    default = os.environ.get("RIPPLEGRAPH_TEST_DATA", "../shared/data")
    parser.add_argument("--data", type=Path, default=default, help="The public data sets.")
    options = parser.parse_args()
    sets = recall_sets(options.data, options.folder)
    if not sets:
        parser.error(f"{options.data} has no recall sets to fit on.")
    sets += recall_sets(options.data, options.folder, is_plain=True)
    prepared = {each: list(pools(each)) for each in [*sets, RecallSet(NOTES, options.folder)]}
    weights = ranking.default_weights()
    for _ in range(ROUNDS):
        weights, loss = refit(prepared, weights)
        print(f"loss {loss:.4f}")
    report(prepared, weights)
    ranking.WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
