"""Shows a recorded search as a table, a picture and a page."""
