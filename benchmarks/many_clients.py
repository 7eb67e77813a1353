"""Many clients at once against `ripplegraph serve`, with and without a slow one."""

import json
import random
import sys
import time
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import anyio
import httpx2
import numpy as np
from mcp import Client

import ripplegraph
from benchmarks.measure import duration
from benchmarks.servers import served

CLIENTS = 32
SECONDS = 60
SHARE_OF_WRITES = 0.25
SPACES = ("aardvark", "bluebird", "crocodile", "dragonfly")
"""All that is written in a space has its name in it."""
SLOW_SPACE, SLOW_OPERATION, SLOW_ENTITIES = "large", "find_duplicates", 30_000
_PATIENCE_SECONDS = 120


class Tally:
    def __init__(self):
        self.errors = Counter()
        self.acknowledged = {space: {} for space in SPACES}
        self.reads, self.writes, self.slow = [], [], []
        self.lost = self.crossed = self.seconds = 0

    def look_for_other_spaces(self, space, text):
        self.crossed += any(other in text for other in SPACES if other != space)

    @property
    def rate(self):
        return (len(self.reads) + len(self.writes)) / self.seconds


def run(inputs):
    calm, slowed = both = [_measured(inputs, has_slow_client=each) for each in (False, True)]
    what = f"{CLIENTS} clients, twice {SECONDS} s"
    requests = sum(len(each.reads) + len(each.writes) + len(each.slow) for each in both)
    errors = calm.errors + slowed.errors
    for message, count in errors.most_common(5):
        print(f"{count} times: {message}", file=sys.stderr)
    for name, count, total in (
        ("errors", errors.total(), requests + errors.total()),
        ("lost writes", calm.lost + slowed.lost, len(calm.writes) + len(slowed.writes)),
        ("replies from another space", calm.crossed + slowed.crossed, requests),
    ):
        verdict = f"0: {'MISSED' if count else 'met'}"
        yield f"{what}: {name}", f"{count} of {total:,}", "", "", verdict
    slow = f"{len(slowed.slow)} calls of {duration(np.median(slowed.slow or [0]))}"
    yield f"The slow client's `{SLOW_OPERATION}`", slow, "", "", "none"
    yield _beside("Requests a second", slowed.rate, calm.rate, "{:.0f}".format)
    for name, kind, percent in (
        ("Median read", "reads", 50),
        ("99th percentile of reads", "reads", 99),
        ("Median write", "writes", 50),
    ):
        without, beside = (np.percentile(getattr(each, kind), percent) for each in both)
        yield _beside(name, beside, without, duration)


def _beside(name, ours, without, shown):
    ratio = f"{ours / without:.2f}x"
    return f"{name}, with the slow client", shown(ours), f"without {shown(without)}", ratio, "none"


def _measured(inputs, *, has_slow_client):
    tally = Tally()
    with TemporaryDirectory(dir=inputs.folder) as folder:
        home = Path(folder, "home")
        _fill_the_slow_space(home, inputs.seed)
        with served(home, Path(folder, "log")) as url:
            anyio.run(_crowd, url, tally, inputs.seed, has_slow_client)
        for space, written in tally.acknowledged.items():
            stored = _contents(home, space)
            tally.lost += len(written.items() - stored.items())
            tally.look_for_other_spaces(space, json.dumps(stored))
    return tally


def _fill_the_slow_space(home, seed):
    choices = random.Random(seed).choices
    syllables = [consonant + vowel for consonant in "bdklmnrst" for vowel in "aeio"]
    words = ["".join(choices(syllables, k=3)) for _ in range(2000)]
    names = (" ".join(choices(words, k=2)) for _ in range(SLOW_ENTITIES))
    with ripplegraph.open(home, SLOW_SPACE) as graph:
        graph.add_entities([{"id": f"e{n}", "name": name} for n, name in enumerate(names)])


def _contents(home, space):
    with ripplegraph.open(home, space) as graph:
        offsets = range(0, graph.system_status().memories, 1000)
        pages = (graph.list_memories(limit=1000, offset=each).items for each in offsets)
        return {memory.id: memory.content for page in pages for memory in page}


@asynccontextmanager
async def _over_rest(url, space):
    async with httpx2.AsyncClient(trust_env=False, timeout=_PATIENCE_SECONDS) as http:

        async def call(name, arguments):
            address = f"{url}/api/v1/ops/{name}?space={space}"
            response = await http.post(address, json=arguments)
            if response.is_error:
                raise RuntimeError(response.text)
            return response.json()

        yield call


@asynccontextmanager
async def _over_mcp(url, space):
    async with Client(f"{url}/mcp?space={space}", read_timeout_seconds=_PATIENCE_SECONDS) as client:

        async def call(name, arguments):
            result = await client.call_tool(name, arguments)
            if result.is_error:
                raise RuntimeError(result.content[0].text)
            return result.structured_content

        yield call


async def _crowd(url, tally, seed, has_slow_client):
    for space in SPACES:
        async with _over_rest(url, space) as call:
            await call("remember", {"content": f"The {space} loads the model"})
            await call("recall", {"query": "the model"})
    began = time.perf_counter()
    async with anyio.create_task_group() as outer:
        if has_slow_client:
            outer.start_soon(_be_slow, url, tally, began + SECONDS)
        async with anyio.create_task_group() as clients:
            for number in range(CLIENTS):
                clients.start_soon(_work, url, tally, number, seed, began + SECONDS)
        tally.seconds = time.perf_counter() - began


async def _work(url, tally, number, seed, end):
    space, chance = SPACES[number % len(SPACES)], random.Random(f"{seed}-{number}")
    connect = (_over_rest, _over_mcp)[number // len(SPACES) % 2]
    written, own = tally.acknowledged[space], []
    async with connect(url, space) as call:
        while time.perf_counter() < end:
            is_write = not own or chance.random() < SHARE_OF_WRITES
            name, arguments = _a_write(space, chance) if is_write else _a_read(own, chance)
            times = tally.writes if is_write else tally.reads
            if (answer := await _tallied(tally, times, call, name, arguments)) is None:
                continue
            tally.look_for_other_spaces(space, json.dumps(answer))
            if is_write:
                own.append(answer["memory"]["id"])
                written[own[-1]] = arguments["content"]
            elif name == "get_episode":
                tally.lost += answer["content"] != written[arguments["id"]]


def _a_write(space, chance):
    source, target = (f"{space} task {each}" for each in chance.sample(range(500), 2))
    return "remember", {
        "content": f"The {source} waits for the {target}, says ticket {chance.getrandbits(48)}",
        "facts": [{"source": source, "relation": "waits_for", "target": target}],
    }


def _a_read(own, chance):
    name = chance.choice(("recall", "search_memory_nodes", "search_memory_facts", "get_episode"))
    if name == "get_episode":
        return name, {"id": chance.choice(own)}
    return name, {"query": f"what waits for task {chance.randrange(500)}?"}


async def _be_slow(url, tally, end):
    async with _over_rest(url, SLOW_SPACE) as call:
        while time.perf_counter() < end:
            await _tallied(tally, tally.slow, call, SLOW_OPERATION, {})


async def _tallied(tally, times, call, name, arguments):
    began = time.perf_counter()
    try:
        answer = await call(name, arguments)
    except Exception as error:
        tally.errors[f"{name}: {error!r}"[:300]] += 1
        return None
    times.append(time.perf_counter() - began)
    return answer
