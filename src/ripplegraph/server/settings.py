"""How a server is set up, and its limits."""

from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path

from ripplegraph.agents.profiles import BUDGET, Profile
from ripplegraph.agents.toolbox import Toolbox

MAX_BODY = 64 * 2**20
MAX_UPLOAD = 16 * 2**30
MAX_FILES = 1000
SHUTDOWN_SECONDS = 30


@dataclass(frozen=True)
class Settings:
    home: Path
    space: str = "default"
    """For a request that names none."""
    host: str = "127.0.0.1"
    port: int = 8321
    allowed_hosts: tuple[str, ...] = ()
    allowed_origins: tuple[str, ...] = ()
    read_only: bool = False
    profile: Profile = "default"
    budget: int = BUDGET
    workers: int = 1

    @property
    def is_loopback(self) -> bool:
        return is_loopback(self.host)

    def toolbox(self, *, can_write: bool) -> Toolbox:
        return Toolbox(self.profile, read_only=not can_write, budget=self.budget)


def is_ip_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return host == "localhost" or (is_ip_address(host) and ip_address(host).is_loopback)
