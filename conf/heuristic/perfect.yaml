# The true distance to the goal, h*.
kind: perfect
