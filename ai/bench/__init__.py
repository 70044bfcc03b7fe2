"""Speed and memory, each beside a yardstick that is measured in the same run."""
