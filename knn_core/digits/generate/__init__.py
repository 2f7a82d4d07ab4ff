"""Make the generated digits: read the `styles`, write them by `hand`, and `choose` among them."""
