"""`python -m wekalike`."""

import sys

from wekalike.cli import main

sys.exit(main())
