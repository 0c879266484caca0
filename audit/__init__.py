"""Shows admins why memory is as it is: where it came from, what assistants were told, and how good it is."""
