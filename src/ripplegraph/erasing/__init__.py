"""Forgetting: what must go with what, and how it is taken out of the store."""
