"""What an admin sees: structure, and a person's text only through `revealing`, which logs it."""
