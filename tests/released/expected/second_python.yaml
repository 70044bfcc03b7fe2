pacman path against None:
  games:
  - [3, 114240, 2331, 15.714285714285714, died]
  - [4, 1920, 126, 0.8571428571428571, died]
  mean: 58080.0
pacman loaded against loaded:
  games:
  - [3, 7310, 344, 2.982142857142857, died]
  - [4, 2000, 108, 0.9285714285714286, died]
  mean: 4655.0
pacman function against None:
  games:
  - [3, 150, 15, 0.26785714285714285, died]
  - [4, 150, 15, 0.26785714285714285, died]
  mean: 150.0
pacman function against path:
  games:
  - [3, 80, 8, 0.14285714285714285, died]
  - [4, 80, 8, 0.14285714285714285, died]
  mean: 80.0
pacman class against None:
  games:
  - [3, 70, 66, 0.125, died]
  - [4, 160, 74, 0.2857142857142857, died]
  mean: 115.0
pacman path against function:
  games:
  - [3, 214200, 2873, 25.0, won]
  - [4, 214600, 2911, 25.0, won]
  mean: 214400.0
pacman loaded against class:
  games:
  - [3, 183430, 3304, 22.839285714285715, died]
  - [4, 183150, 2934, 21.839285714285715, died]
  mean: 183290.0
snake path against None:
  games:
  - [3, 33, 269, 1.0, won]
  - [4, 33, 219, 1.0, won]
  mean: 33.0
snake loaded against loaded:
  games:
  - [3, 3, 21, 0.16666666666666666, won]
  - [4, 1, 8, 0.1111111111111111, won]
  mean: 2.0
snake function against None:
  games:
  - [3, 13, 70, 0.4444444444444444, died]
  - [4, 12, 61, 0.4166666666666667, died]
  mean: 12.5
snake function against path:
  games:
  - [3, 2, 11, 0.1388888888888889, won]
  - [4, 1, 5, 0.1111111111111111, won]
  mean: 1.5
snake class against None:
  games:
  - [3, 0, 5, 0.08333333333333333, died]
  - [4, 0, 9, 0.08333333333333333, died]
  mean: 0.0
snake path against function:
  games:
  - [3, 1, 3, 0.1111111111111111, won]
  - [4, 1, 5, 0.1111111111111111, won]
  mean: 1.0
snake loaded against class:
  games:
  - [3, 1, 4, 0.1111111111111111, won]
  - [4, 1, 6, 0.1111111111111111, won]
  mean: 1.0
pacman dqn loaded:
  moves: e84390c873454fee
  values: {checksum: -1.92729}
pacman graph loaded:
  moves: 6761e61292669760
  values: {checksum: -0.28868}
pacman neat loaded:
  moves: 9f0dc0d98f8d65bc
  values: {checksum: -13.27714}
pacman random loaded:
  moves: db4c5aa78b35c53c
  values: {checksum: 0.0}
snake dqn loaded:
  moves: 0ebe8119de82540f
  values: {checksum: -48.90445}
snake graph loaded:
  moves: 92a10ac123abe18e
  values: {checksum: 2.8397}
snake neat loaded:
  moves: b6c67016d0cc9ae4
  values: {checksum: 6.24322}
snake random loaded:
  moves: 83267bd2c89b26ef
  values: {checksum: 0.0}
pacman recorded alone:
  summary: [pacman, tiny, 0, 105460, died]
  count: 1856
  decisions: d458185e0159fed1
pacman recorded with a rival:
  summary: [pacman, tiny, 0, 80, died]
  count: 9
  decisions: fa91bc6c931ea263
snake recorded alone:
  summary: [snake, 6x6, 0, 33, won]
  count: 249
  decisions: c77f98c2c4eb7ddc
snake recorded with a rival:
  summary: [snake, 6x6, 0, 3, died]
  count: 46
  decisions: 3322bc025c98ce82
pacman-tour:
  summary: [pacman, tiny, 0, 22430, died]
  count: 3038
  decisions: f023f2d7ab217cd6
  by: [baseline]
snake-orchard:
  summary: [snake, 8x8, 0, 59, stalled]
  count: 370
  decisions: f779bb25dc7165d7
  by: [baseline]
minimax: [104, f155cf980dc7f1f9]
