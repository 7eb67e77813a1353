"""What other memories keep: their files, their dumps, and folders of notes."""
