"""Starts Neurocade from a checkout: `python main.py --help`."""

import sys

from neurocade.cli.app import main

if __name__ == "__main__":
    sys.exit(main())
