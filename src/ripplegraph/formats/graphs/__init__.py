"""Graphs whose nodes and edges carry attributes."""
