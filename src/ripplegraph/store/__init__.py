"""SQL: the only durable state. Only `sqlite` and `postgres` know which database it is."""
