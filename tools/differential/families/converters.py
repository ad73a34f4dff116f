"""weka.core.Instances and the converters that take ARFF."""

from tools.differential import Draw, command

_CONVERTERS = "weka.core.converters"


@command("weka.core.Instances")
@command("weka.core.Instances", text=True)
def instances(draw: Draw) -> list[str]:
    first, second = draw.data.path, draw.data.second_path
    seed = str(draw.randint(-5, 99))
    return draw.choice([[first], [first], ["append", first, second], ["randomize", seed, first]])


@command(f"{_CONVERTERS}.ArffLoader", text=True)
def arff_loader(draw: Draw) -> list[str]:
    return [draw.data.path]


@command(f"{_CONVERTERS}.ArffSaver")
def arff_saver(draw: Draw) -> list[str]:
    return ["-i", draw.data.path, *draw.maybe("-decimal", 0, 1, 2, 20, chance=0.8)]


@command(f"{_CONVERTERS}.CSVSaver", weights=False)
@command(f"{_CONVERTERS}.CSVSaver", weights=False, text=True)
def csv_saver(draw: Draw) -> list[str]:
    return [
        *("-i", draw.data.path),
        *draw.maybe("-F", ";", "\\t", "::"),
        *draw.maybe("-M", "NA", "no value"),
        *draw.maybe("-decimal", 0, 1),
        *draw.flags("-N"),
    ]


@command(f"{_CONVERTERS}.LibSVMSaver", weights=False, missing=False, unlabelled=False)
def lib_svm_saver(draw: Draw) -> list[str]:
    return ["-i", draw.data.path, *draw.maybe("-c", "first", 2, "last")]
