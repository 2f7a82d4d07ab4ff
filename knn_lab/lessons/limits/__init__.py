"""The experiments of /limits."""
