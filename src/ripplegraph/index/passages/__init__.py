"""The index of memories, passage by passage: their terms, their traits and their neighbours."""
