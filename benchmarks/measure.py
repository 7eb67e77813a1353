"""Timing, and the rows of the report."""

import statistics
import time


def timed(job, *values):
    began = time.perf_counter()
    answer = job(*values)
    return time.perf_counter() - began, answer


def race(cases, *jobs, agree=None, average=statistics.median):
    """The median seconds of each job over the same cases.

    Jobs take turns in short stints, so that a noisy machine slows all of them alike. Each is
    warmed on the first case, which is not timed. `agree` gets the answers to each case.
    """
    warm_up, *cases = cases
    results = [[] for _ in jobs]
    for job in jobs:
        job(warm_up)
    for first in range(0, len(cases), 10):
        for job, own in zip(jobs, results, strict=True):
            own += [timed(job, case) for case in cases[first : first + 10]]
    for case, *outcomes in zip(cases, *results, strict=True):
        answers = [answer for _, answer in outcomes]
        if agree and not agree(*answers):
            raise AssertionError(f"The answers to {case} differ: {answers}")
    return [average(seconds for seconds, _ in own) for own in results]


def faster(what, ours, peer, theirs, at_least):
    ratio = theirs / ours
    text = f"{ratio:.1f}x faster" if ratio >= 1 else f"{1 / ratio:.1f}x slower"
    return *_times(what, ours, peer, theirs), text, _verdict(at_least, ratio >= (at_least or 0))


def within(what, ours, peer, theirs, at_most):
    ratio = ours / theirs
    text = f"{ratio:.{2 if ratio >= 0.1 else 3}f}x the time"
    return *_times(what, ours, peer, theirs), text, _verdict(at_most, ratio <= (at_most or 0))


def share(what, ours, at_least):
    return what, f"{ours:.3f}", "", "", f"{at_least}: {'met' if ours >= at_least else 'MISSED'}"


def _times(what, ours, peer, theirs):
    return what, duration(ours), f"{peer} {duration(theirs)}"


def _verdict(target, is_met):
    return f"{target}x: {'met' if is_met else 'MISSED'}" if target else "none"


def duration(seconds):
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
