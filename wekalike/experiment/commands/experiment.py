"""`weka.experiment.Experiment`."""

import sys
from dataclasses import replace
from typing import Annotated, Any

from wekalike.errors import OptionError
from wekalike.experiment.designs import CrossValidation
from wekalike.experiment.weka.listeners import STANDARD_OUTPUT
from wekalike.experiment.weka.parts import (
    ExperimentPart,
    Listener,
    parse_listener,
    parse_producer,
    refuse_leftovers,
)
from wekalike.experiment.weka.running import run_setup
from wekalike.experiment.weka.setup import Setup
from wekalike.experiment.weka.setup_file import read_setup, write_setup
from wekalike.files import declare_paths
from wekalike.formats.output import check_output_name
from wekalike.kinds.command import Command
from wekalike.options.codecs import FILE, output_codec, text_codec
from wekalike.options.option import Option
from wekalike.options.words import OptionList, split_options
from wekalike.scheme.parsing import take_values
from wekalike.scheme.paths import declare_options

_CLASS = text_codec("CLASS", str)


class Experiment(ExperimentPart, Command):
    """Runs schemes on data sets, and writes a row of scores for each fold or split.

      wekalike Experiment -r -T a.arff -T b.arff -D "InstancesResultListener -O results.arff" \\
        -P CrossValidationResultProducer -- -X 10 -W ClassifierSplitEvaluator -- -W J48 -- -M 3

    Each -- hands the remaining words one level down: producer, evaluator, classifier.

      InstancesResultListener        -O FILE for ARFF; - (the default) is standard output
      CSVResultListener              the same for CSV
      CrossValidationResultProducer  -X folds (10), -W evaluator
      RandomSplitResultProducer      -P percentage to train on (66), -R keep the order, -W evaluator
      ClassifierSplitEvaluator       for a nominal class: -W classifier, -C the positive label (1),
                                     -I list this attribute of the test rows, -P list predictions
      RegressionSplitEvaluator       for a numeric class: -W classifier

    `wekalike compare` does this and the paired tests in one line.
    """

    really_run: Annotated[bool, Option("-r", "Run it; without this it is only checked.")] = False
    first_run: Annotated[int, Option("-L", "The first run's number, which is its seed.")] = 1
    last_run: Annotated[int, Option("-U", "The last run's number.")] = 10
    data_files: Annotated[tuple[str, ...], Option("-T", "A data set.", codec=FILE)] = ()
    listener: Annotated[
        str | None, Option("-D", "The listener and its options, as one word.", codec=_CLASS)
    ] = None
    producer: Annotated[
        str | None, Option("-P", "The producer; its options follow --.", codec=_CLASS)
    ] = None
    notes: Annotated[str, Option("-N", "A note to keep in the saved setup.")] = ""
    load_file: Annotated[
        str | None, Option("-l", "Load an XML setup; other options amend it.", codec=FILE)
    ] = None
    save_file: Annotated[
        str | None, Option("-s", "Save the setup as XML.", codec=output_codec(replaces="-l"))
    ] = None
    verbose: Annotated[bool, Option("-verbose", "Print a line for each run.")] = False

    @classmethod
    def main(cls, words: list[str]) -> None:
        typed, tail = cls._parse(words)
        command = cls(**typed)
        if command.load_file:
            command._carry_out(command._loaded_setup(typed, tail))
        else:
            command._carry_out(command._typed_setup(tail))

    @classmethod
    def as_python(cls, words: list[str]) -> str | None:
        typed, tail = cls._parse(words)
        command = cls(**typed)
        if command.load_file:
            return None
        setup = command._typed_setup(tail)
        design = setup.producer.design()
        if isinstance(design, CrossValidation):
            splitting = f"folds={design.folds}"
        elif design.keeps_order or design.percent <= 1:
            return None
        else:
            splitting = f"split={design.percent}"
        if setup.first_run != 1:
            return None
        schemes, files = [str(setup.evaluator.classifier)], list(setup.data_files)
        return f"wekalike.compare({schemes}, {files}, runs={setup.last_run}, {splitting}).results"

    @classmethod
    def _parse(cls, words: list[str]) -> tuple[dict[str, Any], list[str]]:
        options = OptionList(words)
        tail = options.take_tail()
        values = take_values(cls, options)
        refuse_leftovers(cls, options)
        return values, tail

    def _typed_setup(self, tail: list[str]) -> Setup:
        listener = self._typed_listener()
        if self.producer is None:
            raise OptionError("Experiment needs a producer: -P CrossValidationResultProducer.")
        producer, evaluator = parse_producer(self.producer, tail)
        return Setup(
            data_files=self.data_files,
            first_run=self.first_run,
            last_run=self.last_run,
            producer=producer,
            evaluator=evaluator,
            listener=listener,
            notes=self.notes,
        )

    def _typed_listener(self) -> Listener:
        words = split_options(self.listener or "")
        if not words:
            raise OptionError('Experiment needs a listener: -D "CSVResultListener -O results.csv".')
        return parse_listener(words[0], words[1:])

    def _loaded_setup(self, typed: dict[str, Any], tail: list[str]) -> Setup:
        """Typed options replace what the file says, even where they equal their defaults."""
        setup = read_setup(str(self.load_file))
        changes = {key: typed[key] for key in typed.keys() & {"first_run", "last_run", "notes"}}
        if self.listener is not None:
            changes["listener"] = self._typed_listener()
        if self.producer is not None and setup.listed_schemes:
            raise OptionError(
                f"{self.load_file} has a list of schemes, which the one behind -P would not "
                "replace. Drop -P, and change the producer in the file."
            )
        if self.producer is not None:
            changes["producer"], changes["evaluator"] = parse_producer(self.producer, tail)
        elif any(tail):
            raise OptionError("The words behind -- are a producer's options. Name it with -P.")
        return replace(setup, data_files=setup.data_files + self.data_files, **changes)

    def _carry_out(self, setup: Setup) -> None:
        results = None if setup.listener.file == STANDARD_OUTPUT else setup.listener.file
        check_output_name(results, "Experiment", (".arff", ".csv"))
        declare_options(self, *setup.schemes)
        declare_paths(inputs=setup.data_files, outputs={"-O": results if self.really_run else None})
        if self.save_file:
            write_setup(setup, self.save_file)
        if not self.really_run:
            size = f"{len(setup.schemes)} scheme(s), {len(setup.data_files)} data set(s)"
            runs = f"{len(setup.runs)} run(s) of {setup.producer.design()}"
            print(f"wekalike: The setup has {size} and {runs}. -r runs it.", file=sys.stderr)
            return
        if not setup.data_files:
            raise OptionError("Experiment needs a data set: -T FILE.")
        run_setup(setup, verbose=self.verbose)
