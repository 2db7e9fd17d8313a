"""From a config to cells, and from cells to checked rows."""
