"""One person's memories, opened and searchable. Vectors leak their text, so no index is shared or stored."""
