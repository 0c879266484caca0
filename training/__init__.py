"""Fit and measure the heads. See README.md."""
