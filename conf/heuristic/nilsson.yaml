# Nilsson's sequence score, for the 8-puzzle with the spiral goal. It is not admissible.
kind: nilsson
