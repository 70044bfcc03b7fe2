"""Studies: repeated training runs at an equal budget, and the report that compares them."""
