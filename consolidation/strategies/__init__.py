"""A strategy is a function from a `Survey` to the `Group`s that it proposes. It writes nothing."""
