# Seeded pairs of cells on a seeded map.
kind: mazes
style: maze  # or obstacles
width: 65
height: null  # the width, unless given
loops: 0.1  # a maze: the share of its spare doors that are open
density: 0.25  # obstacles: the share of cells that are walls
start: null  # [x,y]; an end that is not given is drawn at random
goal: null
moves: 8  # or 4
cut_corners: false
count: 100
seed: 0
