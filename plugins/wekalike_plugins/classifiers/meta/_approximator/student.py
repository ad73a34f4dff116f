"""What Approximator keeps: the student, and a few facts about the teacher."""

import math

import numpy as np

from wekalike.plugin import Dataset, Floats, Header, Model, Record, Scheme, SparseCells
from wekalike.plugin.evaluation import Threshold
from wekalike_plugins.common.network.model import ShallowNetwork

_SMALL_PARTS = (type(None), int, float, str, np.generic, Header, Scheme)


class StudentModel(Model):
    network: ShallowNetwork
    recipe: str
    real_rows: int
    synthetic_rows: int
    teacher: str  # its option string
    teacher_members: int  # 0 if it is no ensemble
    teacher_bytes: int  # 0 if unknown
    threshold: tuple[int, float] | None = None  # the teacher's, as a label and its probability

    def distribution(self, data: Dataset) -> Floats:
        return self.network.distribution(data)

    def decision_threshold(self, header: Header) -> Threshold | None:
        return None if self.threshold is None else Threshold(*self.threshold)

    def describe(self, header: Header) -> str:
        student_bytes = bytes_of_numbers(self.network)
        teacher_size, student_size = "unknown", f"{student_bytes:,} bytes"
        if self.teacher_bytes:
            teacher_size = f"{self.teacher_bytes:,} bytes"
            student_size += f" ({student_bytes / self.teacher_bytes:.2%} of the teacher's)"
        if self.teacher_members > 1:
            teacher_size += f" in {self.teacher_members:,} members"
        return (
            f"Approximator, {self.recipe} recipe\n\n"
            f"Teacher: {self.teacher}\n"
            f"Student: {self.network.describe(header)}"
            f"Rows:    {self.synthetic_rows:,} synthetic, made from {self.real_rows:,} real\n\n"
            f"Teacher size in memory: {teacher_size}\n"
            f"Student size in memory: {student_size}\n"
        )

    def measures(self, header: Header) -> dict[str, float]:
        return self.network.measures(header) | {
            "StudentBytes": bytes_of_numbers(self.network),
            "TeacherBytes": self.teacher_bytes or math.nan,
        }

    def validate(self, header: Header) -> None:
        self.network.validate(header)
        if self.threshold and not 0 <= self.threshold[0] < len(header.classes):
            raise ValueError("the threshold is of no label")


def bytes_of_numbers(model: Model) -> int:
    """The bytes of a model's arrays, shared ones counted once; 0 if it holds a foreign object."""
    size = 0
    seen: set[int] = set()
    pending: list[object] = [model]
    while pending:
        part = pending.pop()
        if id(part) in seen:
            continue
        seen.add(id(part))
        if isinstance(part, np.ndarray):
            size += part.nbytes
        elif isinstance(part, Dataset):
            cells = part.cells
            size += (cells.values if isinstance(cells, SparseCells) else cells).nbytes
        elif isinstance(part, Record):
            pending += (getattr(part, name) for name in part.__dataclass_fields__)
        elif isinstance(part, tuple):
            pending += part
        elif not isinstance(part, _SMALL_PARTS):
            return 0
    return size
