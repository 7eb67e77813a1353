"""The spaces that a server has open, as its callers may use them."""

import os
import threading
from collections import OrderedDict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ripplegraph import config
from ripplegraph.api.graph import Client
from ripplegraph.model.errors import AccessDeniedError, Error
from ripplegraph.model.shapes import Shape
from ripplegraph.operations import Operation
from ripplegraph.operations.status import Status
from ripplegraph.space.handle import Space
from ripplegraph.space.workspace import Workspace
from ripplegraph.store import spaces as stored
from ripplegraph.store.database import looked_up

_KEPT_OPEN = 64
_HIDDEN = "…"


class Spaces:
    def __init__(self, home: Path) -> None:
        self.workspace = Workspace(home)
        self._open: OrderedDict[str, Space] = OrderedDict()
        self._lock = threading.Lock()
        models = (config.setting(key) or "" for key in ("embedder", "cross_encoder"))
        folders = [home, Path.home(), *(Path(each).expanduser() for each in models if each)]
        folders += [
            Path(os.environ[key]) for key in ("HF_HOME", "HF_HUB_CACHE") if key in os.environ
        ]
        known = {str(each.resolve()) for each in folders if each.is_absolute() or each.exists()}
        known |= self.workspace.database.places
        self._folders = sorted((each for each in known if len(each) > 1), key=len, reverse=True)

    def named(self, name: str) -> Space:
        with self._lock:
            if name not in self._open:
                self._open[name] = Space(
                    self.workspace, name, embeds_in_background=True, is_served=True
                )
            self._open.move_to_end(name)
            space = self._open[name]
            oldest = self._open.popitem(last=False)[1] if len(self._open) > _KEPT_OPEN else None
        if oldest:
            oldest.embedding.close()
        return space

    def without_paths(self, text: str) -> str:
        for folder in self._folders:
            text = text.replace(folder, _HIDDEN)
        return text

    def close(self) -> None:
        for space in self._open.values():
            space.embedding.close()
        self.workspace.close()


class Served(Client):
    """One space for one caller. Nothing that it says names a folder of this machine."""

    def __init__(self, spaces: Spaces, name: str, *, can_write: bool) -> None:
        self.can_write = can_write
        self._spaces, self._name = spaces, name

    def space_names(self, limit: int) -> list[str]:
        return looked_up(self._spaces.workspace.database, stored.names)[:limit]

    def require_writing(self, name: str) -> None:
        if not self.can_write:
            raise AccessDeniedError(f"{name} writes, and this token or server is read-only.")

    def _run(self, operation: Operation, arguments: Mapping[str, Any]) -> Shape:
        if operation.effect != "read":
            self.require_writing(operation.name)
        elif operation.is_asked_to_write(arguments):
            self.require_writing(f"`{operation.writes_if}`")
        hide = self._spaces.without_paths
        try:
            result = operation(self._spaces.named(self._name), arguments)
        except Error as error:
            raise type(error)(hide(str(error))) from None
        if isinstance(result, Status):
            result.workspace, result.database = _HIDDEN, result.database.partition(":")[0]
            result.models = {role: name and hide(name) for role, name in result.models.items()}
        if notes := getattr(result, "notes", None):
            notes[:] = map(hide, notes)
        return result
