"""What time does to memories, and going back: merging, fading and undoing."""
