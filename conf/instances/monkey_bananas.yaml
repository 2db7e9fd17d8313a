# The monkey and the bananas.
kind: monkey_bananas
