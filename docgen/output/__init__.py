"""The output folder. Knows nothing of what its files hold."""
