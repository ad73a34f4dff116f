"""Stop words of the user's own."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, ClassVar

from wekalike.plugin import FILE, DataError, Option, Stopwords
from wekalike.plugin.options import join_options
from wekalike_plugins.common.text import java_trim

SMART_LIST = str(Path(__file__).with_name("rainbow.txt"))


class WordsFromFile(Stopwords):
    """Ignores the words listed in a file, in whatever letter case they occur."""

    checked_with: ClassVar = join_options(["-stopwords", SMART_LIST])

    file: Annotated[
        str,
        Option(
            "-stopwords",
            "A UTF-8 file with one word per line; # starts a comment line.",
            codec=FILE,
        ),
    ]

    def matcher(self) -> Callable[[str], bool]:
        try:
            lines = Path(self.file).read_text(encoding="utf-8-sig").split("\n")
        except UnicodeDecodeError:
            raise DataError(f"{self.file} is not UTF-8. Save the stop words as that.") from None
        words = {word.lower() for word in map(java_trim, lines) if not word.startswith("#")}
        return lambda word: java_trim(word).lower() in words
