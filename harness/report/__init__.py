"""The study, and comparisons of stored rows, as pages, figures and tables."""
