"""Charts: what each one plots, and drawing them."""
