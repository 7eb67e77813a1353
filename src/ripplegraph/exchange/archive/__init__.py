"""A whole space, with its history, to and from the lines of `model/entries.py`."""
