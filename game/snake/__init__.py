"""Snake: levels, state, rules, view and drawing."""
