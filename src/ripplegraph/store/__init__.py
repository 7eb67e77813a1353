"""SQL: the only durable state. Only `sqlite` knows which database is underneath."""
