"""Cycles in a small directed graph."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

Successors = dict[int, list[int]]


def tangles(
    vertices: list[int], arcs: Iterable[tuple[int, int]]
) -> Iterator[tuple[set[int], list[int]]]:
    """Each set of vertices that can all reach one another, with one cycle through it.

    The cycle is a shortest one through the member that comes first in `vertices`.
    The sets are found by Kosaraju's algorithm.
    """
    successors: Successors = defaultdict(list)
    predecessors: Successors = defaultdict(list)
    for tail, head in arcs:
        successors[tail].append(head)
        predecessors[head].append(tail)
    seen: set[int] = set()
    finished = [each for vertex in vertices for each in _post_order(vertex, successors, seen)]
    seen = set()
    place = {vertex: at for at, vertex in enumerate(vertices)}
    for vertex in reversed(finished):
        members = set(_post_order(vertex, predecessors, seen))
        if len(members) > 1 or (members and vertex in successors[vertex]):
            yield members, _shortest_cycle(min(members, key=place.__getitem__), successors, members)


def _post_order(root: int, successors: Successors, seen: set[int]) -> Iterator[int]:
    if root in seen:
        return
    seen.add(root)
    stack = [(root, iter(successors[root]))]
    while stack:
        following = next((each for each in stack[-1][1] if each not in seen), None)
        if following is None:
            yield stack.pop()[0]
        else:
            seen.add(following)
            stack.append((following, iter(successors[following])))


def _shortest_cycle(start: int, successors: Successors, members: set[int]) -> list[int]:
    parents: dict[int, int] = {}
    waiting = deque([start])
    while start not in parents:
        vertex = waiting.popleft()
        for following in successors[vertex]:
            if following in members and following not in parents:
                parents[following] = vertex
                waiting.append(following)
    cycle = [parents[start]]
    while cycle[-1] != start:
        cycle.append(parents[cycle[-1]])
    return cycle[::-1]
