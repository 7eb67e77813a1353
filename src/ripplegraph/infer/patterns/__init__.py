"""Relations that English text states outright, found by rules that put precision first."""

from ripplegraph.infer.patterns.cues import may_state_relations
from ripplegraph.infer.patterns.extraction import Extraction, extract

__all__ = ["Extraction", "extract", "may_state_relations"]
