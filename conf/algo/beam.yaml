# Keeps the best nodes of each layer.
kind: beam
width: 100
order: f  # or g, h, depth, newest
