"""File formats. Each has a `Format`, listed in `catalogue.py`. None knows of the store."""
