"""Pure algorithms on arrays. They know neither SQL nor files."""
