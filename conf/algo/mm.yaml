# Heuristic search from both ends that meets in the middle (Holte et al.).
kind: mm
