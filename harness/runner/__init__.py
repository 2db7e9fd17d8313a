"""From a config to cells, from cells to checked rows, and the store that keeps the rows."""
