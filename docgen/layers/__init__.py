"""What the stages have found, kept file by file, and looked up by key."""
