"""Runs one call after another, each in a fork of its own that is killed or runs out of disk.

A line of input is a home, an operation, its arguments, a mishap and when that strikes. A step is
an SQL statement or a change to a folder, and a size is the most bytes that any file may have.
"""

import json
import os
import resource
import signal
import sqlite3
import sys

import ripplegraph
from ripplegraph.operations import OPERATIONS

FOLDER_EVENTS = ("os.remove", "os.rename", "os.rmdir", "os.mkdir")


def watch_steps(steps, fatal):
    def step(what):
        if not what.startswith("SELECT") and steps[-1:] != [what[:24]]:
            steps.append(what[:24])
            if len(steps) == fatal:
                os.kill(os.getpid(), signal.SIGKILL)

    def connect(*values, plain=sqlite3.connect, **named):
        connection = plain(*values, **named)
        connection.set_trace_callback(step)
        return connection

    sqlite3.connect = connect
    sys.addaudithook(lambda event, _: event in FOLDER_EVENTS and step(event))


def attempt(home, name, arguments, mishap, when):
    steps = []
    if mishap == "killed at a step":
        watch_steps(steps, when)
    else:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (when, when))
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN if mishap == "full" else signal.SIG_DFL)
    try:
        with ripplegraph.open(home, embedder="none") as graph:
            graph.call(name, arguments)
    except ripplegraph.Error as error:
        return {"end": "refused", "error": str(error)}
    except Exception as error:
        return {"end": "crashed", "error": repr(error)}
    return {"end": "done", "steps": len(steps)}


if __name__ == "__main__":
    import filelock  # noqa: F401 - loaded once, like the operations, and not in each fork

    list(OPERATIONS.values())
    for line in sys.stdin:
        if not (child := os.fork()):
            print(json.dumps(attempt(*json.loads(line))), flush=True)
            os._exit(0)
        if os.waitpid(child, 0)[1]:
            print(json.dumps({"end": "killed"}), flush=True)
