"""Keys, backups and restores: the work of the commands in docs/reference/operations.md."""
