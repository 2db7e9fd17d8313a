"""A heuristic for the courier's tasks, on atoms such as "(at flour mill)"."""


def drives_left(state, goal):
    """A drive to each town that awaits a parcel, and one more if no road leads to any of them."""
    (van,) = (atom.strip("()").split()[1] for atom in state if atom.startswith("(van-at"))
    towns = {atom.strip("()").split()[2] for atom in goal - state} - {van}
    is_far = bool(towns) and not any(f"(road {van} {town})" in goal.static for town in towns)
    return len(towns) + is_far
