"""The command line of a filter: one batch or two, from files or pipes."""

import contextlib
import sys
from typing import Annotated, BinaryIO

from wekalike.data import Dataset
from wekalike.errors import OptionError
from wekalike.files import open_output
from wekalike.formats import read_input
from wekalike.formats.new_rows import NewRows
from wekalike.formats.output import WRITTEN_FORMATS, check_output_name, write_as_named
from wekalike.formats.precision import Decimals, computed_decimals
from wekalike.formats.source import extension
from wekalike.harness.filtered_blocks import FilteredBlocks, needs_blocks
from wekalike.harness.inputs import class_index
from wekalike.scheme.codecs import FILE, output_codec, text_codec
from wekalike.scheme.filter import Filter, FittedFilter
from wekalike.scheme.general import GeneralOptions
from wekalike.scheme.option import Option
from wekalike.scheme.parsing import take_values
from wekalike.scheme.paths import declare_options
from wekalike.scheme.words import OptionList


class FilterRun(GeneralOptions):
    """The options that every filter takes on the command line."""

    input: Annotated[
        str | None, Option("-i", "The data to filter; ARFF on standard input if none.", codec=FILE)
    ] = None
    output: Annotated[
        str | None,
        Option(
            "-o",
            "The data file to write; ARFF on standard output if none.",
            codec=output_codec(replaces="-i"),
        ),
    ] = None
    class_position: Annotated[
        str | None,
        Option(
            "-c",
            "The class: a position from 1, first, last or a name. By default there is none.",
            codec=text_codec("INDEX", str),
        ),
    ] = None
    two_batches: Annotated[
        bool, Option("-b", "Learn from -i alone, and filter -r in the same way.")
    ] = False
    second_input: Annotated[
        str | None, Option("-r", "With -b, the second data file.", codec=FILE)
    ] = None
    second_output: Annotated[
        str | None,
        Option("-s", "With -b, the data file to write for -r.", codec=output_codec(replaces="-r")),
    ] = None
    decimals: Annotated[
        int | None,
        Option(
            "-decimal", "Round all values and row weights to this many decimals.", min=0, max=1000
        ),
    ] = None
    debug: Annotated[bool, Option("-d", "Accepted for WEKA's scripts; it has no effect.")] = False

    def __post_init__(self) -> None:
        if self.two_batches and not (self.input and self.second_input):
            raise OptionError("-b needs two data files: -i to learn from, and -r.")
        if not self.two_batches and (self.second_input or self.second_output):
            raise OptionError("-r and -s name a second batch, which needs -b.")
        check_output_name(self.output, "-o", WRITTEN_FORMATS)
        check_output_name(self.second_output, "-s", WRITTEN_FORMATS)

    def read_first_batch(self) -> Dataset:
        data = read_input(self.input)
        if self.class_position is None:
            return data
        if self.class_position == "0":
            return data.with_class(None)
        return data.with_class(class_index(data.header, self.class_position))


def run_filter(filter_class: type[Filter], words: list[str]) -> None:
    """Filter as the words say. If anything fails, no file changes and nothing is printed."""
    options = OptionList(words)
    run = FilterRun(**take_values(FilterRun, options))
    if options.take_flag("-z"):
        raise OptionError("-z prints a filter as Java source, which wekalike does not do.")
    scheme = filter_class.from_options(options.remaining())
    declare_options(run, scheme)
    first = run.read_first_batch()
    files = [NewRows(run.second_input, first.header)] if run.second_input else []
    paths = [run.output, run.second_output][: 1 + len(files)]
    # Every draft is complete before the first of them replaces its file.
    with contextlib.ExitStack() as drafts:
        streams = [drafts.enter_context(open_output(path)) if path else None for path in paths]
        results, batches = _filtered(scheme, first, files, paths)
        samples = [each if isinstance(each, Dataset) else each.extremes() for each in results]
        decimals: Decimals = run.decimals
        if decimals is None:
            decimals = computed_decimals(samples, batches)
        for result, stream, path in zip(results, streams, paths, strict=True):
            if stream and path:
                _write(result, stream, path, decimals)
                stream.flush()
    for result, path in zip(results, paths, strict=True):
        if path is None:
            _write(result, sys.stdout.buffer, "", decimals)


def _filtered(
    scheme: Filter, first: Dataset, files: list[NewRows], paths: list[str | None]
) -> tuple[list[Dataset | FilteredBlocks], list[Dataset]]:
    """The results, and the batches that they come from."""

    def later_batches(fitted: FittedFilter) -> list[Dataset]:
        for rows in files:
            rows.warn_of_extra_columns(fitted.inputs)
        return [rows.conformed(fitted.inputs) for rows in files]

    other_formats = {extension(path or "") for path in paths} & ({*WRITTEN_FORMATS} - {".arff"})
    if needs_blocks(scheme, [first, *(rows.as_read for rows in files)]) and not other_formats:
        fitted = scheme.fit_without_output(first)
        batches = [first, *later_batches(fitted)]
        return [FilteredBlocks(fitted, batch) for batch in batches], batches
    fitted, filtered = scheme.fit(first)
    later = later_batches(fitted)
    return [filtered, *map(fitted.transform, later)], [first, *later]


def _write(
    result: Dataset | FilteredBlocks, stream: BinaryIO, path: str, decimals: Decimals
) -> None:
    if isinstance(result, Dataset):
        write_as_named(result, stream, path, decimals=decimals)
    else:
        result.write_arff(stream, decimals)
