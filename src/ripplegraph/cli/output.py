"""What `--json` prints."""

import json
import sys


def print_json(result: object) -> None:
    sys.stdout.buffer.write(json.dumps(result, indent=2, ensure_ascii=False).encode() + b"\n")
