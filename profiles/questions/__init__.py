"""What the person is asked, when, and what their answer does."""
