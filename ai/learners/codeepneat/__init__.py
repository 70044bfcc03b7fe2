"""CoDeepNEAT (Miikkulainen et al., 2017): the shape evolves, and the weights are trained."""
