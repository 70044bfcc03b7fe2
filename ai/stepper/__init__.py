"""The stepper plays games with no window, in compiled code. They equal a Match, tick for tick."""
