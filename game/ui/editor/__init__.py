"""The level editor. `kits`, `grid`, `draft`, `review` and `saving` draw nothing."""
