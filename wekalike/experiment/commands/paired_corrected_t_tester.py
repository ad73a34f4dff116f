"""`weka.experiment.PairedCorrectedTTester`."""

from wekalike.experiment.commands.paired_t_tester import PairedTTester


class PairedCorrectedTTester(PairedTTester):
    """Compares the schemes in an experiment's results by corrected resampled t-tests.

      wekalike PairedCorrectedTTester -t results.arff -D 1 -R 2 -F 3 -G 4,5,6 -c 13 -b 1

    v marks a significantly higher mean and * a lower one, whether or not higher is better.
    """

    is_corrected = True
