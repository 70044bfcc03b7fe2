neat pacman:
  steps: 50642.0
  episodes: 468.0
  validation_progress: 0.411885
  weights: {activations: af5570f5a1810b7a, aggregations: af5570f5a1810b7a, biases: 542d404dab3c5a0d,
    link_ends: 4d159113222bfeb8, sources: 911cd62d71673b34, weights: d10d431363d22b7b}
neat snake:
  steps: 46691.0
  episodes: 468.0
  validation_progress: 0.070312
  weights: {activations: af5570f5a1810b7a, aggregations: af5570f5a1810b7a, biases: 06c265adb088dc10,
    link_ends: cbb032642036ec70, sources: 088889b8071756d3, weights: fc11594327c10184}
hyperneat pacman:
  steps: 16027.0
  episodes: 207.0
  validation_progress: 0.477459
  weights: {biases: df3f619804a92fdb, weights: 2406bb4067087177, widths: 0c19cf37d0c747c4}
hyperneat snake:
  steps: 20373.0
  episodes: 207.0
  validation_progress: 0.117188
  weights: {biases: df3f619804a92fdb, weights: cedae7192c0d19ef, widths: f8dce7728e09978e}
dqn pacman:
  steps: 5000.0
  episodes: 64.0
  validation_progress: 0.235656
  weights: {biases: 7444154dbb362790, weights: aca56c3dcc6f766a, widths: 7db69afba4f8fadc}
dqn snake:
  steps: 5000.0
  episodes: 366.0
  validation_progress: 0.054688
  weights: {biases: cdb5dce4b5d19f94, weights: dd3a6ac9c86ace7c, widths: 8aafb68da6bda8a5}
cnn pacman:
  steps: 2000.0
  episodes: 28.0
  validation_progress: 0.090164
  weights: {biases: b5d0c7d1a16eb38d, convolutions: 8b4aebc4103bf058, weights: ed1661adc1a1fc22, widths: 9e34b0ba230053df}
cnn snake:
  steps: 2000.0
  episodes: 148.0
  validation_progress: 0.046875
  weights: {biases: d2947db35fe78c44, convolutions: 8b4aebc4103bf058, weights: 0f92d0f3e3155a39, widths: 54321c0e1404995f}
codeepneat pacman:
  steps: 8603.0
  episodes: 78.0
  validation_progress: 0.401639
  weights: {biases: 905ddc0e48bcb1d8, weights: 898ca3bc52abe136, widths: 1b52f995ed666fc3}
codeepneat snake:
  steps: 8793.0
  episodes: 210.0
  validation_progress: 0.101562
  weights: {biases: 65712a2d3210249a, weights: 8c561c505d16bb9a, widths: 3d67b5a087f35d9c}
ppo pacman:
  steps: 2048.0
  episodes: 22.0
  validation_progress: 0.334016
  weights: {biases: 1ca7820cac737f94, weights: c93ef994f2d770d2, widths: 7b086a4db0e1a7af}
ppo snake:
  steps: 2048.0
  episodes: 49.0
  validation_progress: 0.375
  weights: {biases: 889218e4fcc1f764, weights: 2061958cb45e4721, widths: ca23ca0d130e80b3}
neat ghosts:
  steps: 147405.0
  episodes: 468.0
  validation_progress: 0.565574
  weights: {activations: af5570f5a1810b7a, aggregations: af5570f5a1810b7a, biases: d3636d0efc482f88,
    link_ends: 0eb4151526e178c1, sources: a6e3249a788fb104, weights: 9ec873081734fb5c}
neat duel:
  steps: 34183.0
  episodes: 468.0
  validation_progress: 0.078125
  weights: {activations: 4cbbd8ca5215b8d1, aggregations: 374708fff7719dd5, biases: 65003e981418e332,
    link_ends: 7d4caa713ebd0a1e, sources: 5469266e1e012c04, weights: f481be447002ef92}
dqn ghosts:
  steps: 5000.0
  episodes: 38.0
  validation_progress: 1.229508
  weights: {biases: 3a88d242d2a64ced, weights: 4270797ae424bb81, widths: 07725785cef38d26}
dqn duel:
  steps: 5000.0
  episodes: 466.0
  validation_progress: 0.046875
  weights: {biases: 929fb01fb8e8fdf0, weights: a7aa9084e102d543, widths: 5f00efc44db8494c}
starter snake:
  steps: 1000.0
  episodes: 20.0
  validation_progress: 0.046875
  weights: {biases: 9aa53090748cb5f9, weights: 82eb8fd767f648f3, widths: e85e154471910491}
dqn snake basic:
  steps: 5000.0
  episodes: 366.0
  validation_progress: 0.054688
  weights: {biases: d9264f806770f291, weights: 85003775b137c3fe, widths: 9ab4c9f174dd4c9a}
dqn snake plain:
  steps: 5000.0
  episodes: 366.0
  validation_progress: 0.054688
  weights: {biases: 79af32f43478a77f, weights: 6d81f9ed8089e10c, widths: 4dc5a2302fc4e7fa}
dqn snake with own senses:
  steps: 1000.0
  episodes: 70.0
  validation_progress: 0.046875
  weights: {biases: 329a02d77807af11, weights: 65c48c750757e5a9, widths: 05d522333a36f13c}
neat snake without room:
  steps: 46957.0
  episodes: 468.0
  validation_progress: 0.1875
  weights: {activations: af5570f5a1810b7a, aggregations: af5570f5a1810b7a, biases: 8d8c0a3fb05a66ac,
    link_ends: cbb032642036ec70, sources: 088889b8071756d3, weights: d6eacfa7c95cd1e4}
