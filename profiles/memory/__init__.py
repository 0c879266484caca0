"""The operations on a person's memory. Pages, the API and jobs all call these."""
