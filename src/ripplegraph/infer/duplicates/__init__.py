"""Entities that may be one thing. Evidence is in log-odds, which add up to a pair's score."""
