"""WEKA's command line and learners in Python.

Names are imported on first use, so that the command starts fast. After a change to `_EXPORTS`,
`python -m tools.write_stubs` brings the stub beside this file up to date.
"""

__version__ = "0.2.0"

_EXPORTS = {
    "checks.runner": ["check_scheme"],
    "clustering.clusterer": ["Clusterer", "FittedClusterer"],
    "clustering.evaluation": ["ClusterEvaluation"],
    "data": ["Attribute", "Dataset", "Header", "Kind"],
    "description.description": ["Description", "describe"],
    "errors": [
        "CapabilityError",
        "DataError",
        "LimitError",
        "ModelFileError",
        "OptionError",
        "WekalikeError",
        "WekalikeWarning",
    ],
    "apps.importance": ["Explanation", "explain"],
    "evaluation.runs": ["cross_validate", "evaluate", "evaluate_split"],
    "evaluation.statistics": ["Evaluation"],
    "experiment.comparison.comparison": ["Comparison"],
    "experiment.comparison.running": ["compare", "load_comparison"],
    "formats": ["read_data", "write_data"],
    "harness.inputs": ["read_training_data"],
    "interop.bundled": ["dataset_names", "load_dataset"],
    "interop.frames": ["from_pandas", "to_pandas"],
    "interop.liac": ["from_liac", "to_liac"],
    "interop.matrices": ["from_numpy", "from_scipy", "to_numpy", "to_scipy"],
    "parallel": ["set_threads"],
    "roles.inference": ["infer_roles"],
    "roles.options": ["Roles"],
    "scheme.base": ["Scheme"],
    "learners.classifier": ["Classifier", "Fitted"],
    "discovery.dropins": ["set_plugin_folders"],
    "learners.filter": ["Filter", "FittedFilter"],
    "selection.evaluators": ["Evaluator"],
    "selection.searches": ["Search", "Selection"],
    "store": ["load_model", "save_model"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    from importlib import import_module
    from importlib.util import find_spec

    if name not in _HOMES and name[:1].islower() and find_spec(f"{__name__}.{name}"):
        return import_module(f"{__name__}.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "classifiers", "filters", "plugin", "sklearn", "__version__"]
