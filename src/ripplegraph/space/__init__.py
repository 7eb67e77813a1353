"""A space as one operation sees it: a transaction, its snapshot, names and facts."""
