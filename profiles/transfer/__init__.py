"""Memory moving in and out."""
