"""The scoreboard: everyone plays the same seeds under the same rules."""
