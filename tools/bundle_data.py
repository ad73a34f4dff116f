"""Rebuilds the classic sets in arff_data/ from the examples in Debian's `weka` package.

    apt-get download weka && dpkg-deb -x weka_*.deb unpacked
    python -m tools.bundle_data unpacked

Relation names, attributes and rows stay as they are. The comments give way to a short credit.
"""

import argparse
import textwrap
from pathlib import Path

EXAMPLES = Path("usr/share/doc/weka/examples")
TARGET = Path(__file__).parent.parent / "arff_data"
ORIGIN = "The rows are those of the example file in Debian's weka package."

_UCI = "to the UCI Machine Learning Repository"
_CPU = (
    "Compiled by Phillip Ein-Dor and Jacob Feldmesser, Tel Aviv University; donated "
    f"{_UCI} by David Aha. This form follows Kilpatrick and Cameron-Jones (1998)."
)
_SEGMENT = (
    "Made and labelled by the Vision Group of the University of Massachusetts; donated "
    f"{_UCI} by Carla Brodley in 1990."
)
_WEATHER = (
    "An invented teaching example by J. Ross Quinlan, in the form that Ian Witten and Eibe Frank "
    "gave it in their book Data Mining."
)
CREDITS = {
    "breast-cancer": (
        "Whether breast cancer recurred in 286 patients.",
        "Collected and labelled by the physicians Matjaz Zwitter and Milan Soklic at the Institute "
        "of Oncology, University Medical Centre, Ljubljana, who ask to be credited in any "
        f"publication; donated {_UCI} by Ming Tan and Jeff Schlimmer in 1988.",
    ),
    "contact-lenses": (
        "Which contact lenses suit each of 24 kinds of patient.",
        "Made by J. Cendrowska for the paper on the PRISM algorithm (1987); donated "
        f"{_UCI} by Benoit Julien in 1990.",
    ),
    "cpu": ("The relative performance of 209 computers, without their vendors.", _CPU),
    "cpu.with.vendor": ("The relative performance of 209 computers, with their vendors.", _CPU),
    "credit-g": (
        "1,000 German loan applicants, rated as good or bad risks.",
        f"Provided {_UCI} by Professor Hans Hofmann, University of Hamburg.",
    ),
    "diabetes": (
        "Diabetes tests of 768 women of Pima heritage.",
        "Collected and labelled by the US National Institute of Diabetes and Digestive and Kidney "
        f"Diseases; donated {_UCI} by Vincent Sigillito, Johns Hopkins University.",
    ),
    "glass": (
        "The type of 214 glass fragments, from their chemistry.",
        "Made and labelled by B. German of the Home Office Forensic Science Service, Aldermaston; "
        f"donated {_UCI} by Vina Spiehler in 1987.",
    ),
    "ionosphere": (
        "351 radar returns from the ionosphere, good or bad.",
        "Collected and labelled by the Space Physics Group of the Applied Physics Laboratory, "
        f"Johns Hopkins University; donated {_UCI} by Vincent Sigillito in 1989.",
    ),
    "iris": (
        "Measurements of 150 iris flowers of three species.",
        "Measured by Edgar Anderson and published by R. A. Fisher (1936); donated "
        f"{_UCI} by Michael Marshall in 1988.",
    ),
    "labor": (
        "57 Canadian labour contracts, acceptable or not.",
        "Drawn from Labour Canada's Collective Bargaining Review; donated "
        f"{_UCI} by Stan Matwin, University of Ottawa, in 1988.",
    ),
    "segment-challenge": ("1,500 patches of outdoor images, for training.", _SEGMENT),
    "segment-test": ("810 patches of outdoor images, for testing.", _SEGMENT),
    "soybean": (
        "The diseases of 683 soybean plants.",
        "Made and labelled by R. S. Michalski and R. L. Chilausky (1980); donated "
        f"{_UCI} by Ming Tan and Jeff Schlimmer in 1988.",
    ),
    "vote": (
        "The party and 16 votes of each member of the US House of Representatives in 1984.",
        "Drawn from the Congressional Quarterly Almanac, volume XL; donated "
        f"{_UCI} by Jeff Schlimmer in 1987.",
    ),
    "weather.nominal": ("Whether to play on each of 14 days, all in labels.", _WEATHER),
    "weather.numeric": ("Whether to play on each of 14 days, partly in numbers.", _WEATHER),
}


def bundled_text(name: str, original: str) -> str:
    credit = [line for part in (*CREDITS[name], ORIGIN) for line in textwrap.wrap(part, 96)]
    lines = (line.rstrip() for line in original.splitlines())
    content = [line for line in lines if line and not line.lstrip().startswith("%")]
    return "\n".join([*(f"% {line}" for line in credit), "", *content, ""])


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the classic sets in arff_data/.")
    parser.add_argument("package", type=Path, help="the folder that the package is unpacked in")
    examples = parser.parse_args().package / EXAMPLES
    for name in CREDITS:
        original = (examples / f"{name}.arff").read_text(encoding="ascii")
        (TARGET / f"{name}.arff").write_bytes(bundled_text(name, original).encode())


if __name__ == "__main__":
    main()
