"""The files that hold graphs, with a module for each format."""
