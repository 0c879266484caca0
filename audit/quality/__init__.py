"""How good the memory is: a score for each memory, its faults, and a daily snapshot. All ids and numbers, no text."""
