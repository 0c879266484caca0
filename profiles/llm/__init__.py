"""The optional language model, and the checks on what it says."""
