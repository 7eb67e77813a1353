"""Models from the Hugging Face hub, by way of its cache."""

import os
from pathlib import Path
from time import monotonic
from typing import Any

from ripplegraph.model.errors import ModelUnavailableError
from ripplegraph.model.progress import Progress
from ripplegraph.models.bert import require_bert
from ripplegraph.models.folder import (
    OPTIONAL,
    REQUIRED,
    WEIGHTS,
    Folder,
    UnsuitableError,
    choose_weights,
    files_in,
)

_LISTING_SECONDS = 5
_REMEMBER_SECONDS = 60
_failures: dict[str, tuple[float, str]] = {}


def fetch(name: str, progress: Progress | None) -> Path:
    """The model's folder in the cache. A model that is there causes no request."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    cached = _cached(name)
    if cached and _is_complete(cached):
        return cached
    until, message = _failures.get(name, (0.0, ""))
    if monotonic() >= until:
        try:
            return _download(name, progress)
        except Exception as error:
            message = _explained(name, error)
            _failures[name] = monotonic() + _REMEMBER_SECONDS, message
    if cached:
        # Another program fetched it, and the hub cannot say whether it has more settings.
        return cached
    raise ModelUnavailableError(message)


def _cached(name: str) -> Path | None:
    # The cache's layout is documented, and reading it here saves importing the hub's client.
    from huggingface_hub.constants import HF_HUB_CACHE

    root = Path(HF_HUB_CACHE, "--".join(["models", *name.split("/")]))
    try:
        snapshot = root / "snapshots" / (root / "refs/main").read_text().strip()
    except (OSError, ValueError):
        return None
    files = files_in(snapshot)
    return snapshot if files.issuperset(REQUIRED) and files.intersection(WEIGHTS) else None


def _absences(snapshot: Path) -> Path:
    """Where the cache notes, as empty files, what a revision does not have."""
    return snapshot.parents[1] / ".no_exist" / snapshot.name


def _is_complete(snapshot: Path) -> bool:
    return (files_in(snapshot) | files_in(_absences(snapshot))).issuperset(OPTIONAL)


def _download(name: str, progress: Progress | None) -> Path:
    from huggingface_hub import hf_hub_download, model_info

    # Unlike a download, the listing is not retried, so it tells quickly that there is no network.
    files = {each.rfilename for each in model_info(name, timeout=_LISTING_SECONDS).siblings or ()}
    weights = choose_weights(files)

    def get(file: str, bar: Any) -> Path:
        return Path(hf_hub_download(name, file, tqdm_class=bar))

    silent = _bar("", lambda stage, done, total: None)
    snapshot = get("config.json", silent).parent
    if weights.endswith(".safetensors"):
        require_bert(Folder(name, snapshot).config)
    for file in ("tokenizer.json", *OPTIONAL):
        if file in files:
            get(file, silent)
        else:
            note = _absences(snapshot) / file
            note.parent.mkdir(parents=True, exist_ok=True)
            note.touch()
    # The weights come last, so that an interrupted download never looks complete.
    for file in (f"{weights}_data", f"{weights}.data", weights):
        if file in files:
            get(file, _bar(f"Downloading {name}", progress) if progress else None)
    return snapshot


def _bar(stage: str, progress: Progress) -> Any:
    """A class of progress bar that draws nothing and reports to `progress`."""
    from huggingface_hub.utils.tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: int = 1) -> None:
            self.n += n
            progress(stage, int(self.n), int(self.total or self.n))

        # Without these two, a Xet download would report through a second bar as well.
        def update_transfer(self, n: int = 1) -> None: ...

        def set_transfer_postfix_str(self, *text: Any, **options: Any) -> None: ...

    return Bar


def _explained(name: str, error: Exception) -> str:
    from huggingface_hub.errors import HFValidationError, OfflineModeIsEnabled

    if isinstance(error, UnsuitableError):
        return error.explained(name)
    status = getattr(getattr(error, "response", None), "status_code", None)
    if isinstance(error, HFValidationError) or status in (401, 403, 404):
        return (
            f"The model {name!r} is neither a folder nor a model that the hub gives out. Check the "
            "name, which looks like 'owner/model'; a private or gated model needs HF_TOKEN."
        )
    if isinstance(error, OfflineModeIsEnabled):
        return (
            f"The model {name!r} is not in the cache, and HF_HUB_OFFLINE forbids downloading it. "
            "Unset that for one run, or give the path of a folder that holds the model."
        )
    cause = str(error).partition("\n")[0]
    return (
        f"The model {name!r} is not in the cache and cannot be downloaded "
        f"({type(error).__name__}: {cause}). Check the network and the disk and try again in a "
        "minute, or give the path of a folder that holds the model."
    )
