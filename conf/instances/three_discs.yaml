# Three discs on an axle.
kind: three_discs
