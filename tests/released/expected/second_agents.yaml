pacman dqn:
- [0, 3100, 481, 1.0, won]
- [1, 2800, 383, 1.0, won]
- [5, 13020, 1442, 3.0, won]
pacman graph:
- [0, 3400, 434, 1.0, won]
- [1, 3600, 512, 1.0, won]
- [5, 11320, 1010, 3.0, won]
pacman neat:
- [0, 3100, 456, 1.0, won]
- [1, 2800, 479, 1.0, won]
- [5, 9920, 981, 3.0, won]
pacman random:
- [0, 330, 253, 0.13524590163934427, died]
- [1, 510, 305, 0.20901639344262296, died]
- [5, 70, 28, 0.0472972972972973, died]
snake dqn:
- [0, 45, 331, 1.0, won]
- [1, 45, 325, 1.0, won]
- [5, 44, 342, 0.9591836734693877, stalled]
snake graph:
- [0, 45, 265, 1.0, won]
- [1, 45, 278, 1.0, won]
- [5, 35, 351, 0.7755102040816326, stalled]
snake neat:
- [0, 45, 375, 1.0, won]
- [1, 45, 384, 1.0, won]
- [5, 46, 322, 1.0, won]
snake random:
- [0, 0, 9, 0.0625, died]
- [1, 0, 21, 0.0625, died]
- [5, 3, 109, 0.12244897959183673, died]
pacman neat against ghosts-dqn:
- [0, 3000, 417, 1.0, won]
- [1, 3200, 387, 1.0, won]
pacman dqn against ghosts-neat:
- [0, 2720, 400, 1.0, won]
- [1, 4020, 428, 1.0, won]
pacman graph against ghosts-neat:
- [0, 2430, 330, 0.9932432432432432, died]
- [1, 6080, 802, 2.5135135135135136, died]
pacman ppo against ghosts-dqn:
- [0, 4790, 467, 1.8892857142857142, died]
- [1, 4410, 405, 1.825, died]
pacman dqn against ghosts-dqn:
- [0, 4600, 231, 0.972972972972973, died]
- [1, 18580, 1363, 4.918918918918919, died]
pacman random against ghosts-neat:
- [0, 260, 135, 0.10655737704918032, died]
- [1, 260, 150, 0.10655737704918032, died]
pacman neat against random:
- [0, 2040, 246, 1.0, won]
- [1, 2240, 374, 1.0, won]
snake dqn against duel-neat:
- [0, 4, 63, 0.08641975308641975, died]
- [1, 9, 114, 0.14814814814814814, died]
snake graph against duel-dqn:
- [0, 4, 38, 0.109375, died]
- [1, 0, 4, 0.046875, died]
snake duel-dqn against graph:
- [0, 4, 21, 0.109375, won]
- [1, 1, 20, 0.0625, won]
snake duel-neat against neat:
- [0, 3, 61, 0.019736842105263157, won]
- [1, 18, 268, 0.06907894736842106, won]
snake starter against cnn:
- [0, 2, 6, 0.078125, won]
- [1, 0, 3, 0.046875, draw]
snake duel-neat against random:
- [0, 0, 7, 0.08333333333333333, won]
- [1, 1, 3, 0.1111111111111111, won]
snake random against duel-dqn:
- [0, 0, 2, 0.08333333333333333, died]
- [1, 0, 5, 0.08333333333333333, died]
pacman time-attack dqn:
- [0, 27930, 1818, 6.925675675675675, timeout]
pacman time-attack graph:
- [0, 14920, 1786, 5.851351351351351, timeout]
pacman tour dqn:
- [0, 9900, 1187, 3.0, won]
pacman tour graph:
- [0, 8400, 1238, 3.0, won]
snake time-attack dqn:
- [0, 58, 1080, 0.23828125, timeout]
snake time-attack graph:
- [0, 68, 1080, 0.27734375, timeout]
snake orchard dqn:
- [0, 61, 192, 1.0, won]
snake orchard graph:
- [0, 61, 196, 1.0, won]
pacman tournament:
- - [0, 1340, 69, 1.0, won]
  - [1, 740, 69, 1.0, won]
- - [0, 1140, 73, 1.0, won]
  - [1, 1340, 69, 1.0, won]
- - [0, 1040, 98, 1.0, won]
  - [1, 1040, 122, 1.0, won]
- - [0, 840, 120, 1.0, won]
  - [1, 1440, 104, 1.0, won]
pacman-onnx:
- [5, 320, 51, 0.1891891891891892, died]
snake-neat-python:
- [5, 0, 98, 0.061224489795918366, stalled]
run pacman-dqn:
- [0, 1440, 165, 1.0, won]
- [1, 1640, 133, 1.0, won]
run pacman-graph:
- [0, 110, 208, 0.19642857142857142, died]
- [1, 100, 206, 0.17857142857142858, died]
run ghosts-dqn:
- [0, 1040, 146, 1.0, won]
- [1, 1640, 154, 1.0, won]
run ghosts-neat:
- [0, 1440, 320, 1.0, won]
- [1, 1040, 328, 1.0, won]
run duel-dqn:
- [0, 2, 18, 0.1388888888888889, died]
- [1, 0, 12, 0.08333333333333333, died]
