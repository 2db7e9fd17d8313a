# The textbook's three discs on an axle. The states are reconstructed to fit its answer.
kind: three_discs
