"""The rules of writing: what is created, adopted, skipped as known, or ended."""
