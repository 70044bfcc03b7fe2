# One line about how each shipped agent plays, by role.
pacman:
  champion: Gathers the ghosts at an energizer, then eats all four.
  planner: Careful and quick. It clears boards, and leaves the prizes.
  neat: A small evolved network with a taste for fruit.
  dqn: Keeps its exits open, and goes for fruit and blue ghosts.
  graph: Reads the whole maze, cell by cell, along its corridors.
  baseline: A few rules of thumb. It stays safe, and ignores the prizes.
  codeepneat: Steady on the early boards, and ignores the prizes.
  ppo: Gets through the slow boards, and falters on the fast ones.
  cnn: Sees only the cells nearby, so ghosts surprise it.
  hyperneat: A short-sighted beginner. You can beat it.
  random: Tosses a coin at every step.
ghosts:
  ghosts-neat: Closes the exits one by one.
  ghosts-dqn: Spreads out, and takes away his ground.
  ghosts-guard: Keeps between Pac-Man and his nearest energizer.
  ghosts-pack: Stays on his tail, and drives him on.
  ghosts-ambush: Keeps its distance, and never follows him.
  random: Tosses a coin at every junction.
snake:
  planner: Never loses. It always keeps a way through every cell.
  neat: Takes its time, and packs itself tightly.
  dqn: Heads for the apple while there is room.
  graph: Reads the whole board, and leaves few holes.
  baseline: A few rules of thumb. It chases the apple, but keeps its tail in reach.
  ppo: Safe and slow. It often stalls on the last few cells.
  codeepneat: Fills most of the board, then goes round in circles.
  cnn: Sees only the cells nearby, and shuts itself in.
  hyperneat: A short-sighted beginner. You can beat it.
  starter: The snake of the tutorials. It sees two cells ahead.
  random: Tosses a coin at every step.
duel:
  duel-champion: Taught itself to judge a position.
  duel-dqn: Wins the race for apples, then takes your ground.
  duel-neat: A small evolved fighter.
  duel-thief: Cares for nothing but getting each apple first.
  duel-hunter: Gets longer, and then goes for your head.
  duel-walls: Fences you into the smaller part of the board.
  greedy: Goes straight for the apple, unless that is a crash.
  random: Tosses a coin at every step.
