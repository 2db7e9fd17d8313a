"""One module for each claim: what is measured, how it is judged, and how it is shown."""
