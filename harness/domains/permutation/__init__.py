"""Puzzles whose moves rearrange a row of tokens, such as TopSpin and the pocket cube."""
