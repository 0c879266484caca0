"""Keeps memory right over the years. It chooses; `profiles.memory` acts."""
