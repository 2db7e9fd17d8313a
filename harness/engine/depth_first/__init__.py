"""The loop of every algorithm that keeps only its current path."""
