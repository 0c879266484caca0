"""Events in: habits learnt from what a person does."""
