"""Comment text to a tree. Knows no symbols and reads no files: `index.docs` looks names up afterwards."""
