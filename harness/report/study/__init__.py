"""The study, which tests each claim of the theory."""
