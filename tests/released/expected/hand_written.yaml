pacman planner:
- [0, 2840, 369, 1.0, won]
snake planner:
- [0, 61, 487, 1.0, won]
- [1, 61, 426, 1.0, won]
snake planner among walls:
- [0, 301, 6721, 1.0, won]
snake greedy:
- [0, 37, 537, 0.4, died]
- [1, 32, 336, 0.35, died]
- [2, 48, 662, 0.51, stalled]
snake greedy in a duel:
- [0, 1, 10, 0.04, died]
- [1, 7, 41, 0.1, died]
- [2, 6, 91, 0.09, won]
