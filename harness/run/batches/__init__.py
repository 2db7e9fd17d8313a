"""Many short searches in one compiled call."""
