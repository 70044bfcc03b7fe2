"""The screens of "Where did I go wrong?": the review of a game, and trying a moment again."""
