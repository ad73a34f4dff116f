class RuleStats:
    size: int
    covered: float
    true_positive: float
    false_positive: float
    uncovered: float
    false_negative: float
    @property
    def error_rate(self) -> float: ...

class DescriptionLength:
    checks_errors: bool
    def __init__(
        self,
        possible_conditions: float,
        expected_share: float,
        all_rows: RuleStats,
        checks_errors: bool,
    ) -> None: ...
    def of_empty_list(self) -> float: ...
    def relative(
        self, earlier: list[RuleStats], with_later: list[RuleStats], later_alone: list[RuleStats]
    ) -> float: ...
    def reduce(self, rules: list[RuleStats]) -> list[bool]: ...
