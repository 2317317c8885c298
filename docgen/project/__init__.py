"""What is in the tree and how it is compiled. Never parses a language, and knows nothing of pages."""
