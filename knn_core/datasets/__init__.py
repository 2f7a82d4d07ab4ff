"""Built-in sets, the book's files and users' tables."""
