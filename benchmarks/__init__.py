"""Measurements that are too slow, or too much a matter of timing, to be tests."""
