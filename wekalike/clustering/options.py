"""The options that every clusterer takes on the command line."""

from typing import Annotated

from wekalike.errors import OptionError
from wekalike.options.codecs import FILE, OUTPUT_FILE, output_codec, text_codec
from wekalike.options.option import Option
from wekalike.options.ranges import tidy_range
from wekalike.options.words import OptionList
from wekalike.roles.options import Roles
from wekalike.scheme.parsing import take_values

_LISTED = text_codec("RANGE", lambda text: text if text == "0" else tidy_range(text))


class ClustererRun(Roles):
    """The options that every clusterer takes on the command line."""

    training_file: Annotated[str | None, Option("-t", "The data to cluster.", codec=FILE)] = None
    test_file: Annotated[str | None, Option("-T", "Further rows to assign.", codec=FILE)] = None
    class_position: Annotated[
        str | None,
        Option(
            "-c",
            "Leave out this nominal attribute, and compare the clusters with it: a name, a "
            "position from 1, first or last.",
            codec=text_codec("CLASS", str),
        ),
    ] = None
    folds: Annotated[
        int | None, Option("-x", "Cross-validate the likelihood of a density model.", min=2)
    ] = None
    seed: Annotated[int, Option("-s", "Seed of the folds.")] = 1
    listed: Annotated[
        str | None,
        Option("-p", "List each row's cluster, with these attributes; 0 for none.", codec=_LISTED),
    ] = None
    save_file: Annotated[
        str | None, Option("-d", "Save the model here.", codec=output_codec(replaces="-l"))
    ] = None
    load_file: Annotated[str | None, Option("-l", "Use a saved model.", codec=FILE)] = None
    graph_file: Annotated[
        str | None, Option("-g", "Write the model's tree to this file.", codec=OUTPUT_FILE)
    ] = None
    html_file: Annotated[
        str | None,
        Option("--html", "Write a page that draws the clusters.", codec=OUTPUT_FILE),
    ] = None
    in_batch: Annotated[
        bool, Option("-force-batch-training", "Let Cobweb shuffle the rows by its seed.")
    ] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (self.training_file or (self.load_file and self.test_file)):
            raise OptionError("Name the data with -t, or a model with -l and its rows with -T.")
        if self.load_file and self.training_file and self.listed is None:
            raise OptionError("A loaded model is not trained again. Give its rows with -T.")
        if self.load_file and self.are_given:
            raise OptionError("A loaded model keeps the roles that it was trained with. Drop them.")
        if self.target and (flag := self.flag_against_class):
            raise OptionError(
                f"-c compares the training rows with their class, and does not go with {flag}. "
                "To leave a column out, use --ignore."
            )

    @property
    def target(self) -> str | None:
        return None if self.class_position == "-1" else self.class_position

    @property
    def flag_against_class(self) -> str | None:
        given = {"-T": self.test_file, "-x": self.folds, "-l": self.load_file, "-d": self.save_file}
        return next((flag for flag, value in given.items() if value), None)


def parse_run(words: list[str]) -> tuple[ClustererRun, list[str]]:
    """The general options, and the words that are left for the scheme."""
    options = OptionList(words)
    return ClustererRun(**take_values(ClustererRun, options)), options.remaining()
