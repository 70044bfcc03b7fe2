"""The learners that train through Stable-Baselines3, on our Gymnasium environments."""
