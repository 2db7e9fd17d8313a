kind: beam
width: 100
order: f  # or g, h, depth, newest
ties: auto  # or name
duplicates: drop  # or keep
