"""What each MCP client needs to be told, to start the server."""

import json
import shlex
import sys
from typing import NamedTuple

CLIENTS = ("claude-code", "claude-desktop", "cursor", "codex")
_URL, _BLANK = "RIPPLEGRAPH_DATABASE_URL", "YOUR_URL"


class Snippet(NamedTuple):
    text: str
    where: str


def snippet(client: str, flags: list[str], *, needs_url: bool) -> Snippet:
    """It names this very Python, since a client seldom has the user's PATH or other variables."""
    words = ["-m", "ripplegraph", "mcp", *flags]
    server: dict[str, object] = {"command": sys.executable, "args": words}
    filling = f" Put the database's URL in place of {_BLANK}." * needs_url
    if needs_url:
        server["env"] = {_URL: _BLANK}
    if client == "claude-code":
        command = ["claude", "mcp", "add", "--scope", "user", "ripplegraph"]
        command += ["--env", f"{_URL}={_BLANK}"] * needs_url
        text = shlex.join([*command, "--", sys.executable, *words])
        return Snippet(text, f"Run this command.{filling}")
    if client == "codex":
        import tomli_w

        text = tomli_w.dumps({"mcp_servers": {"ripplegraph": server}}).strip()
        return Snippet(text, f"Add this to ~/.codex/config.toml.{filling}")
    file = "~/.cursor/mcp.json" if client == "cursor" else "claude_desktop_config.json"
    text = json.dumps({"mcpServers": {"ripplegraph": server}}, indent=2)
    return Snippet(text, f"Add this to {file}.{filling}")
