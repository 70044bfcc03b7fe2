"""The training screen and agents' cards. Learners are imported only in child processes."""
