"""What each MCP client needs to be told, to start the server."""

import json
import shlex
import sys
from typing import NamedTuple

CLIENTS = ("claude-code", "claude-desktop", "cursor", "codex")


class Snippet(NamedTuple):
    text: str
    where: str


def snippet(client: str, flags: list[str]) -> Snippet:
    """It names this very Python, since a client seldom has the user's PATH."""
    server = {"command": sys.executable, "args": ["-m", "ripplegraph", "mcp", *flags]}
    if client == "claude-code":
        command = ["claude", "mcp", "add", "--scope", "user", "ripplegraph", "--", sys.executable]
        return Snippet(shlex.join([*command, *server["args"]]), "Run this command.")
    if client == "codex":
        import tomli_w

        text = tomli_w.dumps({"mcp_servers": {"ripplegraph": server}}).strip()
        return Snippet(text, "Add this to ~/.codex/config.toml.")
    file = "~/.cursor/mcp.json" if client == "cursor" else "claude_desktop_config.json"
    return Snippet(
        json.dumps({"mcpServers": {"ripplegraph": server}}, indent=2), f"Add this to {file}."
    )
