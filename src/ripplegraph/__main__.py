"""The start of the `ripplegraph` command's process."""

import gc
import os
import sys

_ENVIRONMENT = {
    # NumPy's idle threads, one to a core, would each spin for 2**28 cycles before they sleep.
    "OPENBLAS_THREAD_TIMEOUT": "20",
    # To find its plugins, pydantic reads the metadata of every package that is installed.
    "PYDANTIC_DISABLE_PLUGINS": "1",
}


def run() -> int:
    for name, value in _ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    # Imports make many objects and no garbage, so collecting them is a fifth of a short command.
    gc.disable()
    try:
        from ripplegraph.cli.main import main

        if sys.argv[1:2] == ["mcp"] and not any(map(_only_prints, sys.argv)):
            import ripplegraph.mcp.server  # noqa: F401
    except KeyboardInterrupt:
        return 130
    gc.freeze()
    gc.enable()
    status = main()
    gc.freeze()  # Or Python's exit collects what the command has imported since.
    return status


def _only_prints(word: str) -> bool:
    return word.startswith(("--print-config", "--help", "-h"))


if __name__ == "__main__":
    raise SystemExit(run())
