"""The start of the `ripplegraph` command's process."""

import gc
import sys


def run() -> int:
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
    return main()


def _only_prints(word: str) -> bool:
    return word.startswith(("--print-config", "--help", "-h"))


if __name__ == "__main__":
    raise SystemExit(run())
