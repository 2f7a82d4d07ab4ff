"""The experiments of /choosing-k."""
