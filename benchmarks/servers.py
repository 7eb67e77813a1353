"""A server in a process of its own."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager


@contextmanager
def served(home, log):
    with started(home, log) as (_, url):
        yield url


@contextmanager
def started(home, log, **variables):
    command = [sys.executable, "-m", "ripplegraph", "serve", "--port", "0", "--home", home]
    env = {name: value for name, value in os.environ.items() if not name.startswith("RIPPLEGRAPH_")}
    with log.open("w") as file:
        server = subprocess.Popen(
            command, stderr=file, env=env | {"RIPPLEGRAPH_CONFIG": os.devnull} | variables
        )
    try:
        while "\n" not in (text := log.read_text()) and server.poll() is None:
            time.sleep(0.05)
        yield server, json.loads(text.partition("\n")[0])["message"].split()[-1]
    finally:
        server.terminate()
        server.wait()
