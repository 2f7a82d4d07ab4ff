"""Guess-first questions: what they are, how one is worked out, and how it is asked."""
