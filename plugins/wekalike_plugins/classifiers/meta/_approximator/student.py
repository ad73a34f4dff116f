"""What Approximator keeps: the student, and a few facts about the teacher."""

import numpy as np

from wekalike.plugin import Dataset, Floats, Header, Model, Record, SparseCells
from wekalike_plugins.classifiers.functions._shallow.model import ShallowNetwork


class StudentModel(Model):
    network: ShallowNetwork
    recipe: str
    real_rows: int
    synthetic_rows: int
    teacher: str  # its option string
    teacher_members: int  # 0 if it is no ensemble
    teacher_bytes: int

    def distribution(self, data: Dataset) -> Floats:
        return self.network.distribution(data)

    def describe(self, header: Header) -> str:
        student_bytes = bytes_of_numbers(self.network)
        members = f", in {self.teacher_members:,} members" if self.teacher_members > 1 else ""
        share = (
            f" ({student_bytes / self.teacher_bytes:.2%} of the teacher)"
            if self.teacher_bytes
            else ""
        )
        return (
            f"Approximator, {self.recipe} recipe\n\n"
            f"Teacher: {self.teacher}\n"
            f"Student: {self.network.describe(header)}"
            f"Rows:    {self.synthetic_rows:,} synthetic, made from {self.real_rows:,} real\n\n"
            f"Teacher size: {self.teacher_bytes:,} bytes{members}\n"
            f"Student size: {student_bytes:,} bytes{share}\n"
        )

    def validate(self, header: Header) -> None:
        self.network.validate(header)


def bytes_of_numbers(model: Model) -> int:
    """The bytes that a model's arrays take in memory. One that members share counts once."""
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
    return size
