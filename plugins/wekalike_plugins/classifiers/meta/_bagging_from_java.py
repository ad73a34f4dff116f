"""A Bagging that WEKA saved."""

from wekalike.plugin import Fitted, Header
from wekalike.plugin.from_java import JavaObject, base_scheme, converted_members, header_of
from wekalike_plugins.classifiers.meta.bagging import BaggedModel, Bagging
from wekalike_plugins.common.bagging_from_java import bagging_options, out_of_bag_fields


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    own = saved.get("m_data")
    members = converted_members(saved["m_Classifiers"], header_of(own) if own else header)
    scheme = Bagging(
        **bagging_options(saved),
        copies_as_weights=saved.get("m_RepresentUsingWeights", False),
        base=base_scheme(saved["m_Classifier"], members[0].scheme),
    )
    model = BaggedModel(
        members=members,
        base=scheme.base,
        print_members=scheme.print_members,
        **out_of_bag_fields(saved),
    )
    return Fitted(scheme=scheme, header=members[0].header, model=model)
