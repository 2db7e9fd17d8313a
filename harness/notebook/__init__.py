"""What the Python API returns, and how a notebook shows it."""
