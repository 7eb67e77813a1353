"""Ripplegraph and its peers side by side. Run with `make bench`."""
