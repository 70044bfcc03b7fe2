"""What every learner shares: curriculum, validation, limits and the run folder."""
