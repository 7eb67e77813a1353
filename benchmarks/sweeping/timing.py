"""One pass of all the cases over one store."""

import signal
import time
from contextlib import contextmanager
from typing import NamedTuple

from benchmarks.sweeping.recipes import Case

_TURNS = 7
_SECONDS_FOR_TURNS = 0.6
PATIENCE_SECONDS = 30


class Timing(NamedTuple):
    case: Case
    first: float
    """The first call also builds the indexes that it needs."""
    best: float
    best_cpu: float

    @property
    def was_stopped(self):
        return self.best >= PATIENCE_SECONDS


class _OutOfPatience(BaseException):
    pass


def timing(case, scene, call):
    """Bounded work is repeated. What is done to the whole space is done once."""
    turns = [_turn(case, scene, call)]
    while case.is_bounded and len(turns) < _TURNS:
        if sum(seconds for seconds, _ in turns[1:]) > _SECONDS_FOR_TURNS:
            break
        turns.append(_turn(case, scene, call))
    return Timing(case, turns[0][0], *map(min, zip(*turns, strict=True)))


def _turn(case, scene, call):
    arguments = case.recipe(scene)
    wall, cpu = time.perf_counter(), time.process_time()
    with _stopped_after(None if case.is_bounded else PATIENCE_SECONDS):
        call(case.operation, arguments)
    return time.perf_counter() - wall, time.process_time() - cpu


@contextmanager
def _stopped_after(seconds):
    def stop(*_):
        raise _OutOfPatience

    former = signal.signal(signal.SIGALRM, stop)
    signal.alarm(seconds or 0)
    try:
        yield
    except _OutOfPatience:
        pass
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, former)
