"""The routes that mem0's `MemoryClient` calls, over the same operations as the rest."""
