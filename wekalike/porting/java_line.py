"""The words of a `java` command line: the JVM's own, and the program's."""

from typing import NamedTuple

_TAKE_A_VALUE = {
    *("-cp", "-classpath", "--class-path", "-p", "--module-path", "--upgrade-module-path"),
    *("--add-opens", "--add-exports", "--add-reads", "--add-modules", "--limit-modules"),
    *("--patch-module", "--enable-native-access"),
}
_START_SOMETHING_ELSE = {"-jar", "-m", "--module", "--source"}


class JavaLine(NamedTuple):
    properties: dict[str, str]
    """What `-Dname=value` set."""
    program: list[str]
    """The main class and its words; empty if there is no main class."""

    @property
    def calls_weka(self) -> bool:
        return bool(self.program) and self.program[0].startswith("weka.")


def parse_java_line(words: list[str]) -> JavaLine:
    properties: dict[str, str] = {}
    remaining = iter(words)
    for word in remaining:
        if word in _START_SOMETHING_ELSE:
            break
        if not word.startswith(("-", "@")):
            return JavaLine(properties, [word.replace("/", "."), *remaining])
        if word in _TAKE_A_VALUE:
            next(remaining, None)
        elif word.startswith("-D"):
            name, _, value = word[2:].partition("=")
            properties[name] = value
    return JavaLine(properties, [])
