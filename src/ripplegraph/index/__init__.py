"""Derived, disposable indexes: an immutable base plus a tail replayed from the store."""
