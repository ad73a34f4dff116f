"""Every scheme through every interface, on one thread, beside the fastest peer that is installed.

    python -m benchmarks.interfaces [--only J48,Normalize] [--shapes small,gappy] [--via python]

It times fitting, predicting in bulk, predicting one row, saving and loading, and lists the cases in
which a peer is faster at the end. The peers are scikit-learn, scikit-learn-intelex if it is
installed, and on the command line WEKA if `WEKA` holds its command.
"""

import os

for _variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ[_variable] = "1"
