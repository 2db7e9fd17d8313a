"""The loop of every algorithm that keeps OPEN and CLOSED."""
