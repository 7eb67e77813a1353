"""Every operation of the registry, on awkward shapes, through each interface and database."""

from benchmarks.sweeping.report import HEADINGS, run

__all__ = ["HEADINGS", "run"]
