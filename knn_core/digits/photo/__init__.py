"""Find the one digit in a picture: start at find."""
