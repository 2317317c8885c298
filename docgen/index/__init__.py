"""Joins what the front ends found, and answers questions about it. Knows nothing of URLs or pages."""
