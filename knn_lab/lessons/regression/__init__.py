"""The experiments of /regression."""
