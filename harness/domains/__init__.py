"""State spaces, with their heuristics, file formats and instance sets."""
