"""Recall: channels gather passages into a pool, signals score them, and chains pick the order."""
