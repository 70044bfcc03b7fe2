"""The screens of the challenges and of the daily games."""
