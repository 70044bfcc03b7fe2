# Run with: neurocade compare studies/dqn-parts.yaml --workers 1
title: DQN with one part switched off
games: pacman
learners: dqn
seeds: 3
budget: {steps: 1000000}   # short, as the parts should matter most while it is still learning

variants:
  no-priorities: {learner: dqn, settings: {dqn.prioritized: false}}
  no-double: {learner: dqn, settings: {dqn.double: false}}
  no-dueling: {learner: dqn, settings: {dqn.dueling: false}}
  no-curriculum:            # as many games at once as the curriculum has, all of the standard kind
    learner: dqn
    settings: {dqn.pacman.curriculum: [{level: classic, games: 13}]}
