"""Source files in, plain data out. The front ends know neither each other nor the pages."""
