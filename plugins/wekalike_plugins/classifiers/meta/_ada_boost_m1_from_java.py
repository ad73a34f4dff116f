"""An AdaBoostM1 that WEKA saved."""

from wekalike.plugin import Fitted, Header
from wekalike.plugin.from_java import JavaObject, base_scheme, converted_members, options_of
from wekalike_plugins.classifiers.meta.ada_boost_m1 import AdaBoostM1, BoostedModel
from wekalike_plugins.common.tree.from_java import refuse_fallback


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    refuse_fallback(saved)
    rounds = saved["m_NumIterationsPerformed"]  # Later members are untrained, or were dropped.
    if rounds < 1:
        raise saved.not_covered("without a member")
    members = converted_members(saved["m_Classifiers"][:rounds], header)
    options = options_of(
        saved,
        resample="m_UseResampling",
        weight_percent="m_WeightThreshold",
        resume="m_resume",
        seed="m_Seed",
        iterations="m_NumIterations",
    )
    scheme = AdaBoostM1(**options, base=base_scheme(saved["m_Classifier"], members[0].scheme))
    model = BoostedModel(members=members, votes=saved["m_Betas"][:rounds])
    return Fitted(scheme=scheme, header=members[0].header, model=model)
