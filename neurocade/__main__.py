"""The command line, as `python -m neurocade`."""

import sys

from neurocade.cli.app import main

if __name__ == "__main__":
    sys.exit(main())
