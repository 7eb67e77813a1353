"""From dense entities to the web, and back into the graph."""
