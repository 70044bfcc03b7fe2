# Notes are [first pitch, last pitch, seconds], with pitches as MIDI numbers; 0 is a rest.
# `bright` runs from 0, a pure tone, to 1, nearly a square wave.
move: {bright: 0.2, loud: 0.25, notes: [[84, 84, 0.035]]}
choose: {bright: 0.4, loud: 0.35, notes: [[79, 79, 0.05], [86, 86, 0.09]]}
back: {bright: 0.3, loud: 0.3, notes: [[79, 79, 0.05], [72, 72, 0.08]]}
warning: {bright: 0.7, loud: 0.35, notes: [[55, 55, 0.09], [0, 0, 0.03], [52, 52, 0.16]]}
dot: {bright: 0.35, loud: 0.3, notes: [[69, 76, 0.06]]}
other_dot: {bright: 0.35, loud: 0.3, notes: [[74, 67, 0.06]]}
energizer: {bright: 0.6, loud: 0.45, notes: [[45, 69, 0.12], [52, 76, 0.12], [57, 81, 0.22]]}
fright: {bright: 0.3, loud: 0.16, notes: [[50, 57, 0.13], [57, 50, 0.13]]}
ghost: {bright: 0.6, loud: 0.5, notes: [[55, 91, 0.2], [88, 88, 0.07], [95, 95, 0.2]]}
fruit: {bright: 0.3, loud: 0.5, notes: [[81, 81, 0.06], [85, 85, 0.06], [88, 88, 0.06], [93, 93, 0.2]]}
food: {bright: 0.4, loud: 0.45, notes: [[67, 74, 0.05], [79, 83, 0.1]]}
extra_life:
  bright: 0.3
  loud: 0.5
  notes: [[86, 86, 0.08], [93, 93, 0.08], [90, 90, 0.08], [98, 98, 0.08], [93, 93, 0.08], [102, 102, 0.3]]
died:
  bright: 0.7
  loud: 0.5
  notes: [[48, 36, 0.2], [0, 0, 0.12], [74, 73, 0.16], [70, 69, 0.16], [65, 64, 0.16], [62, 38, 0.6]]
cleared:
  bright: 0.5
  loud: 0.5
  notes: [[74, 74, 0.1], [78, 78, 0.1], [81, 81, 0.1], [86, 86, 0.2], [83, 83, 0.1], [88, 88, 0.1], [90, 90, 0.5]]
ready:
  bright: 0.5
  loud: 0.4
  notes: [[57, 57, 0.15], [64, 64, 0.15], [69, 69, 0.3], [55, 55, 0.15], [62, 62, 0.15], [71, 71, 0.3],
          [73, 73, 0.15], [76, 76, 0.15], [81, 81, 0.4]]
ai_drives: {bright: 0.5, loud: 0.4, notes: [[60, 72, 0.08], [79, 79, 0.05], [84, 84, 0.05], [91, 91, 0.14]]}
you_drive: {bright: 0.5, loud: 0.4, notes: [[88, 88, 0.05], [81, 81, 0.05], [76, 64, 0.25]]}
