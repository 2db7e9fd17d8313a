"""Watches the engine's own searches step by step, and draws what they did."""
