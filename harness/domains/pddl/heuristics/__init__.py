"""The heuristics for planning tasks."""
