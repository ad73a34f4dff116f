"""A RandomSubSpace that WEKA saved. Each member is a FilteredClassifier over Remove."""

from wekalike.plugin import Fitted, Header
from wekalike.plugin.from_java import JavaObject, base_scheme, converted, header_of, options_of
from wekalike_plugins.classifiers.meta.random_sub_space import RandomSubSpace, SubspaceModel
from wekalike_plugins.common.tree.from_java import refuse_fallback


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    refuse_fallback(saved)
    filtered = saved["m_Classifiers"]
    members = tuple(
        converted(each["m_Classifier"], header_of(each["m_FilteredInstances"])) for each in filtered
    )
    options = options_of(
        saved,
        subspace_size="m_SubSpaceSize",
        seed="m_Seed",
        slots="m_numExecutionSlots",
        iterations="m_NumIterations",
    )
    return Fitted(
        scheme=RandomSubSpace(
            **options, base=base_scheme(saved["m_Classifier"], members[0].scheme)
        ),
        header=header_of(filtered[0]["m_Filter"]["m_InputFormat"]),
        model=SubspaceModel(members=members, subspaces=tuple(map(_subspace, filtered))),
    )


def _subspace(member: JavaObject) -> tuple[int, ...]:
    remove = member["m_Filter"]
    columns = [int(each) - 1 for each in remove["m_SelectCols"]["m_RangeStrings"]]
    given, kept = (header_of(remove[each]).names for each in ("m_InputFormat", "m_OutputFormat"))
    if len(kept) == len(given) and kept != given:
        raise remove.not_covered("where it gives RandomSubSpace all attributes in another order")
    return tuple(columns)
