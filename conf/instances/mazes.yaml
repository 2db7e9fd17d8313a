# Random starts and goals on one random map.
kind: mazes
style: maze  # or obstacles
width: 65
height: null  # by default, the same as the width
loops: 0.1  # in a maze: the share of walls between corridors that are opened to make loops
density: 0.25  # with obstacles: the share of cells that are walls
start: null  # [x,y]; a missing start or goal is drawn at random
goal: null
moves: 8  # or 4
cut_corners: false
count: 100
seed: 0
