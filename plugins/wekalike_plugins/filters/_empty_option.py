"""Options that WEKA prints even without a value."""

from typing import ClassVar

from wekalike.plugin import Filter
from wekalike.plugin.options import join_options
from wekalike_plugins.common.options import with_empty_value


class WithEmptyOption(Filter):
    """The bare flag shows in the relation's name, but not in the spec, which must read back."""

    empty_option: ClassVar[str]
    """The option's keyword."""

    def options(self) -> list[str]:
        return with_empty_value(self, super().options(), self.empty_option)

    def spec(self) -> str:
        return f"{self.full_name()} {join_options(super().options())}"
