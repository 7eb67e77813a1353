"""What nobody stated, worked out with no LLM: facts from text, chains and likeness; duplicates."""
