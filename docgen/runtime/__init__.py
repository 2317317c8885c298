"""Workers, the cache and progress. Knows nothing of what a job does."""
