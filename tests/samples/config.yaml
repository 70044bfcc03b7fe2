pacman:
  lives: 5
  ghosts: easy
snake:
  level: 12x10
