"""Finding entities and facts by meaning, by words and by structure, and ordering them."""
