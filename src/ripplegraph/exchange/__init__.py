"""Whole files in and out: staging and storing imports, and choosing what an export holds."""
