"""Who may be told what, and taking things back: pausing, deleting, forgetting and erasing."""
