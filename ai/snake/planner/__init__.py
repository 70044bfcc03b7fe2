"""The hand-written Snake player. docs/snake-planner.md explains it."""
