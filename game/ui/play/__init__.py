"""Playing a game: setting it up, the game itself, and the menus over it."""
