"""The start of the `ripplegraph` command's process."""

import gc


def run() -> int:
    # Imports make many objects and no garbage, so collecting them is a fifth of a short command.
    gc.disable()
    try:
        from ripplegraph.cli.main import main
    except KeyboardInterrupt:
        return 130
    gc.freeze()
    gc.enable()
    return main()


if __name__ == "__main__":
    raise SystemExit(run())
