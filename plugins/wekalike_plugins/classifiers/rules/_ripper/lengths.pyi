class Counts:
    size: int
    covered: float
    true_positive: float
    false_positive: float
    uncovered: float
    false_negative: float
    @property
    def error_rate(self) -> float: ...

class Lengths:
    checks_errors: bool
    def __init__(
        self,
        possible_conditions: float,
        expected_share: float,
        all_rows: Counts,
        checks_errors: bool,
    ) -> None: ...
    def of_empty_list(self) -> float: ...
    def relative(
        self, earlier: list[Counts], with_later: list[Counts], later_alone: list[Counts]
    ) -> float: ...
    def worth_keeping(self, rules: list[Counts]) -> list[bool]: ...
