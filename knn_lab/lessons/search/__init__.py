"""The experiments of /search."""
