"""Plain types, time, names and errors. Imports nothing else of ours."""
