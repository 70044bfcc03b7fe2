# `walls` are top and bottom colours, a pair for each board in turn. Snakes run from head to tail.
neon:
  accent: "#2ee6ff"
  person: "#4dffb0"
  ai: "#ff5ce1"
  gold: "#ffd93d"
  warning: "#ff9a5c"
  walls:
    - ["#18b4ff", "#7a4dff"]
    - ["#ff47c8", "#7a4dff"]
    - ["#20f0b0", "#1890ff"]
    - ["#ffa030", "#ff3d7f"]
  pacman: "#ffe12e"
  dot: "#ffe2c4"
  ghosts: ["#ff3b4e", "#ff8fe0", "#2ee6ff", "#ffa62e", "#5cf26b", "#b97bff", "#d8f542", "#c9a58a"]
  fright: "#2f45ff"
  snake: ["#7dff5c", "#14dca0", "#1e9bff"]
  rival_snake: ["#ffb13d", "#ff5cb8", "#a45cff"]
  food: "#ff3b5c"
  lanes: ["#ff5ce1", "#2ee6ff", "#ffa62e", "#b97bff", "#d8f542", "#ff5c6e", "#5c8cff", "#4dffb0"]

# Told apart by lightness and by blue against yellow, never by red against green.
colour-blind:
  has_marks: true
  accent: "#6cc4ff"
  person: "#6cc4ff"
  ai: "#ffae1a"
  gold: "#fff06a"
  warning: "#ffae1a"
  walls:
    - ["#5a9cf0", "#4a6cd8"]
    - ["#9aa8c8", "#6878a8"]
  pacman: "#fff04a"
  dot: "#ffffff"
  ghosts: ["#d9480f", "#f4eef8", "#56b4f0", "#f5b020", "#12947a", "#b57fb0", "#b8e6a0", "#8a7a50"]
  fright: "#1c2ee0"
  snake: ["#c4ecff", "#56b4f0", "#3a6cf0"]
  rival_snake: ["#ffd21a", "#d98a0f", "#8f5a14"]
  food: "#ff9d14"
  lanes: ["#ffae1a", "#f4eef8", "#b57fb0", "#fff06a", "#4a6cf0", "#d9480f", "#12947a", "#6cc4ff"]
