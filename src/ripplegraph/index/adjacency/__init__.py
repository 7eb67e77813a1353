"""Which statements touch which entity.

`base` and `snapshot` hold the arrays, `edges` gathers from them, `belief` says what the rows
amount to at a record time, and `walk` applies filters for the algorithms in `graph`.
"""
