"""The command line of a filter: one batch or two, from files or pipes."""

import contextlib
import sys
from collections.abc import Sequence
from typing import Annotated, BinaryIO, NamedTuple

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
from wekalike.learners.filter import Filter, FittedFilter
from wekalike.options.codecs import FILE, output_codec
from wekalike.options.option import Option
from wekalike.options.words import OptionList
from wekalike.scheme.general import ClassPosition, GeneralOptions
from wekalike.scheme.parsing import take_values
from wekalike.scheme.paths import declare_options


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
    class_position: ClassPosition = None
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
    save_file: Annotated[
        str | None,
        Option(
            "-d",
            "Save the fitted filter here. Without a name it is WEKA's switch, and has no effect.",
            codec=output_codec(replaces="-l"),
        ),
    ] = None
    load_file: Annotated[
        str | None,
        Option("-l", "Apply a saved filter to -i, which teaches it nothing.", codec=FILE),
    ] = None

    def __post_init__(self) -> None:
        if self.two_batches and not (self.input and self.second_input):
            raise OptionError("-b needs two data files: -i to learn from, and -r.")
        if not self.two_batches and (self.second_input or self.second_output):
            raise OptionError("-r and -s name a second batch, which needs -b.")
        if self.load_file and self.two_batches:
            raise OptionError(
                "A filter from -l learns nothing, so give each batch with -i, not -b."
            )
        check_output_name(self.output, "-o", WRITTEN_FORMATS)
        check_output_name(self.second_output, "-s", WRITTEN_FORMATS)

    def read_first_batch(self) -> Dataset:
        data = read_input(self.input)
        if self.class_position is None:
            return data
        if self.class_position == "0":
            return data.with_class(None)
        return data.with_class(class_index(data.header, self.class_position))


def parse_filter_run(words: list[str]) -> tuple[FilterRun, list[str]]:
    """The general options, and the words that are left for the filter."""
    followers = [*words[1:], "-"]
    options = OptionList(
        "" if word == "-d" and follower.startswith("-") else word
        for word, follower in zip(words, followers, strict=False)
    )
    run = FilterRun(**take_values(FilterRun, options))
    if options.take_flag("-z"):
        raise OptionError("-z prints a filter as Java source, which wekalike does not do.")
    return run, options.remaining()


def run_filter(filter_class: type[Filter], words: list[str]) -> None:
    """Filter as the words say. If anything fails, no file changes and nothing is printed."""
    run, own_words = parse_filter_run(words)
    paths = [run.output, run.second_output][: 1 + run.two_batches]
    fitted, results, batches = (_applied if run.load_file else _fitted)(
        run, filter_class, own_words
    )
    # Every draft is complete before the first of them replaces its file.
    with contextlib.ExitStack() as drafts:
        streams = [drafts.enter_context(open_output(path)) if path else None for path in paths]
        samples = [each if isinstance(each, Dataset) else each.extremes() for each in results]
        decimals: Decimals = run.decimals
        if decimals is None:
            decimals = computed_decimals(samples, batches)
        for result, stream, path in zip(results, streams, paths, strict=True):
            if stream and path:
                _write(result, stream, path, decimals)
                stream.flush()
        if run.save_file:
            from wekalike.store import save_model

            save_model(fitted, run.save_file)
    for result, path in zip(results, paths, strict=True):
        if path is None:
            _write(result, sys.stdout.buffer, "", decimals)


class _Filtered(NamedTuple):
    fitted: FittedFilter
    results: Sequence[Dataset | FilteredBlocks]
    batches: Sequence[Dataset]
    """What the results come from."""


def _fitted(run: FilterRun, filter_class: type[Filter], words: list[str]) -> _Filtered:
    scheme = filter_class.from_options(words)
    declare_options(run, scheme)
    first = run.read_first_batch()
    files = [NewRows(run.second_input, first.header)] if run.second_input else []
    if _is_written_in_blocks(run, scheme, [first, *(rows.as_read for rows in files)]):
        fitted = scheme.fit_without_output(first)
        batches = [first, *(_later_batch(fitted, rows) for rows in files)]
        return _Filtered(fitted, [FilteredBlocks(fitted, batch) for batch in batches], batches)
    fitted, filtered = scheme.fit(first)
    later = [_later_batch(fitted, rows) for rows in files]
    return _Filtered(fitted, [filtered, *map(fitted.transform, later)], [first, *later])


def _applied(run: FilterRun, filter_class: type[Filter], words: list[str]) -> _Filtered:
    from wekalike.harness.saved import load_for_run

    declare_options(run)
    class_word = None if run.class_position == "0" else run.class_position
    fitted = load_for_run(str(run.load_file), FittedFilter, filter_class, words, class_word)
    if run.input:
        batch = _later_batch(fitted, NewRows(run.input, fitted.header))
    else:
        batch = fitted.conform(read_input(None))
    if _is_written_in_blocks(run, fitted.scheme, [batch]):
        return _Filtered(fitted, [FilteredBlocks(fitted, batch)], [batch])
    return _Filtered(fitted, [fitted.transform(batch)], [batch])


def _later_batch(fitted: FittedFilter, rows: NewRows) -> Dataset:
    rows.warn_of_extra_columns(fitted.inputs)
    return rows.conformed(fitted.inputs)


def _is_written_in_blocks(run: FilterRun, scheme: Filter, batches: list[Dataset]) -> bool:
    formats = {extension(path or "") for path in (run.output, run.second_output)}
    return needs_blocks(scheme, batches) and not formats & ({*WRITTEN_FORMATS} - {".arff"})


def _write(
    result: Dataset | FilteredBlocks, stream: BinaryIO, path: str, decimals: Decimals
) -> None:
    if isinstance(result, Dataset):
        write_as_named(result, stream, path, decimals=decimals)
    else:
        result.write_arff(stream, decimals)
