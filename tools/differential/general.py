"""Random general options, away from the places where we differ from WEKA on purpose."""

from tools.differential.draw import Draw


def general_options(draw: Draw) -> list[str]:
    data = draw.data
    modes = [
        draw.option("-x", 2, 3, 4),
        ["-T", data.second_path],
        draw.option("-split-percentage", 50, 66, 80),
    ]
    words = ["-t", data.path, *draw.choice(modes), *draw.maybe("-s", 2, 7, -3)]
    is_nominal = data.class_kind == "nominal"
    if is_nominal and draw.random() < 0.3:
        return [*words, *listing(draw)]
    # WEKA counts rows without a class as negatives in its areas.
    return [*words, *draw.flags("-k", "-v"), *["-no-predictions"] * data.has_unlabelled]


def listing(draw: Draw) -> list[str]:
    whole = " -distribution" if draw.data.class_kind == "nominal" else ""
    return ["-classifications", f"PlainText{whole} -decimals 6"]
