"""What a comparison consists of, without the data and the code: a results folder's manifest."""

import json
import re
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from wekalike import __version__
from wekalike.errors import DataError
from wekalike.evaluation.folding import Folding
from wekalike.experiment.designs import CrossValidation, Design, RandomSplit
from wekalike.experiment.grid import check_size
from wekalike.experiment.results import DATE, all_columns, key_columns
from wekalike.experiment.scores import Scoring

FORMAT_VERSION = 1
KEY_LENGTH = 20


class CellIndex(NamedTuple):
    """A cell, by the positions of its data set and scheme."""

    data: int
    scheme: int


@dataclass(frozen=True)
class PlannedScheme:
    label: str
    keys: list[str]
    """Its name, options and version, as in the key columns."""

    @property
    def spec(self) -> str:
        return " ".join(self.keys[:2]).rstrip()


@dataclass(frozen=True)
class PlannedData:
    name: str
    nominal: bool
    cells: list[str]
    """For each scheme, the digest of all that its results on this data depend on."""
    rows: int | None = None
    positive: str | None = None
    """The label that the `Positive_` columns are of. Without one, there are none."""
    added_columns: list[str] = field(default_factory=list)
    """What each row has besides WEKA's columns."""
    roles: str = ""
    """The line that says which columns have a role."""


@dataclass(frozen=True)
class Plan:
    design: Design
    run_count: int
    schemes: list[PlannedScheme]
    data: list[PlannedData]
    has_checksums: bool = False
    """Whether each row of a run file ends in one."""

    def __str__(self) -> str:
        return f"{self.run_count} run{'s' * (self.run_count != 1)} of {self.design}"

    @property
    def runs(self) -> range:
        return range(1, self.run_count + 1)

    @property
    def places(self) -> list[CellIndex]:
        """In the order of WEKA's rows: by scheme, and then by data set."""
        return [
            CellIndex(data, scheme)
            for scheme in range(len(self.schemes))
            for data in range(len(self.data))
        ]

    def columns(self, data: int) -> list[str]:
        """What every row on this data set has."""
        return [*key_columns(self.design), DATE, *Scoring(self.data[data].nominal).columns()]

    def common_columns(self) -> list[str]:
        """Those of any data set, without the schemes' own measures."""
        added = (data.added_columns for data in self.data)
        return all_columns([*map(self.columns, range(len(self.data))), *added])

    def run_name(self, place: CellIndex, run: int) -> str:
        return f"{self.data[place.data].cells[place.scheme]}-run{run}"

    def to_json(self) -> str:
        fields = {"format": FORMAT_VERSION, "written_by": f"wekalike {__version__}", **asdict(self)}
        return json.dumps(fields, indent=1) + "\n"


def parse_plan(content: bytes, name: str) -> Plan:
    """Read the manifest of this or any earlier release."""
    try:
        fields = json.loads(content)
        is_newer = fields["format"] > FORMAT_VERSION
        plan = None if is_newer else _checked_plan(fields)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise DataError(f"{name} is damaged. Delete it and run the comparison again.") from None
    if plan is None:
        raise DataError(
            f"{name} is from a newer wekalike (format {fields['format']}; this version reads "
            f"up to {FORMAT_VERSION}). Upgrade wekalike."
        )
    check_size(len(plan.places), plan.run_count, plan.design)
    return plan


def _planned_data(fields: Any) -> PlannedData:
    optional = ("rows", "positive", "added_columns", "roles")
    later = {key: fields[key] for key in optional if key in fields}
    return PlannedData(fields["name"], fields["nominal"], fields["cells"], **later)


def _checked_plan(fields: Any) -> Plan:
    design = fields["design"]
    plan = Plan(
        CrossValidation(design["folds"], Folding(**design.get("folding", {})))
        if "folds" in design
        else RandomSplit(design["percent"] + 0),
        fields["run_count"],
        [PlannedScheme(each["label"], each["keys"]) for each in fields["schemes"]],
        list(map(_planned_data, fields["data"])),
        bool(fields.get("has_checksums")),
    )
    texts = [text for scheme in plan.schemes for text in (scheme.label, *scheme.keys)]
    texts += [text for data in plan.data for text in (data.roles, *data.added_columns)]
    counts = (plan.run_count, plan.design.fits_per_run, len(plan.schemes), len(plan.data))
    is_sound = (
        all(isinstance(count, int) and 0 < count < 2**31 for count in counts)
        and all(isinstance(text, str) for text in (*texts, *(data.name for data in plan.data)))
        and all(isinstance(data.rows, int | None) for data in plan.data)
        and all(isinstance(data.positive, str | None) for data in plan.data)
        and all(len(scheme.keys) == 3 for scheme in plan.schemes)
        and all(len(data.cells) == len(plan.schemes) for data in plan.data)
        # These become names of files.
        and all(re.fullmatch("[0-9a-f]{1,64}", key) for data in plan.data for key in data.cells)
    )
    if not is_sound:
        raise ValueError
    return plan
