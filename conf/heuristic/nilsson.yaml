# The 8-puzzle toward the spiral: Nilsson's sequence score. Inadmissible.
kind: nilsson
