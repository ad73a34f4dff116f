"""A Vote that WEKA saved."""

from typing import get_args

from wekalike.plugin import Fitted, Header
from wekalike.plugin.from_java import (
    JavaObject,
    converted_members,
    header_of,
    options_of,
)
from wekalike_plugins.classifiers.meta.vote import Rule, Vote, VoteModel

_RULES = dict(enumerate(get_args(Rule), 1))


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    if saved.get("m_preBuiltClassifiers"):
        raise saved.not_covered("with members that it loaded from files (-P)")
    own = saved.get("m_structure")
    members = converted_members(saved["m_Classifiers"], header_of(own) if own else header)
    scheme = Vote(
        **options_of(saved, seed="m_Seed", hide_members="m_dontPrintModels"),
        members=tuple(member.scheme for member in members),
        rule=_RULES[saved["m_CombinationRule"]],
    )
    model = VoteModel(members=members, rule=scheme.rule, print_members=not scheme.hide_members)
    return Fitted(scheme=scheme, header=members[0].header, model=model)
