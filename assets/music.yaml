# The menus' music. Each voice repeats its `steps`: a pitch as a MIDI number, or . for none.
# `seconds` is the length of a note. sounds.yaml explains the other keys.
step_seconds: 0.19
voices:
  - bright: 0.35  # the bass
    loud: 0.2
    seconds: 0.34
    steps: >
      38 . . 38 . . 45 .  38 . . 38 . 50 . .   34 . . 34 . . 41 .  34 . . 34 . 46 . .
      41 . . 41 . . 48 .  41 . . 41 . 53 . .   36 . . 36 . . 43 .  36 . . 36 . 40 . .
  - bright: 0.1  # broken chords
    loud: 0.07
    seconds: 0.3
    steps: >
      62 69 65 69 64 69 65 69  62 69 65 69 72 69 65 64   58 65 62 65 60 65 62 65  58 65 62 65 69 65 62 60
      60 69 65 69 67 69 65 69  60 69 65 69 72 69 65 69   60 67 64 67 62 67 64 67  60 67 64 67 70 67 64 61
  - bright: 0.2  # the tune, every second round
    loud: 0.11
    seconds: 0.9
    steps: >
      . . . . . . . .  . . . . . . . .   . . . . . . . .  . . . . . . . .
      . . . . . . . .  . . . . . . . .   . . . . . . . .  . . . . . . . .
      81 . . . . . 77 .  . . 76 . 74 . . .   77 . . . . . 74 .  . . . . 72 . 74 .
      81 . . . . . 84 .  . . 81 . 79 . . .   76 . . . . . 79 .  . . . . 73 . . .
