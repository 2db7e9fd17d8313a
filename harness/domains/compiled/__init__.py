"""Domains that users write as the built-in ones are written, and that run as fast."""
