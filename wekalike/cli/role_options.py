"""The flags of `Roles` on a typer command."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from wekalike.cli.subcommands import ROLES_TITLE
from wekalike.roles.options import Roles


def takes_roles(command: Callable[..., None]) -> Callable[..., None]:
    """Replace a command's keyword parameter `roles` by a flag for each option of `Roles`."""
    options = {f"role_{bound.keyword}": bound for bound in Roles.declared_options()}

    @functools.wraps(command)
    def run(*arguments: Any, **keywords: Any) -> None:
        roles = Roles(**{bound.keyword: keywords.pop(name) for name, bound in options.items()})
        command(*arguments, **keywords, roles=roles)

    signature = inspect.signature(command, eval_str=True)
    parameters = [each for each in signature.parameters.values() if each.name != "roles"]
    for name, bound in options.items():
        flag = typer.Option(
            bound.flag,
            help=bound.option.help,
            metavar=bound.codec.placeholder or None,
            rich_help_panel=ROLES_TITLE,
        )
        kind: Any = bool if bound.is_switch else list[str] | None
        parameters.append(
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY,
                default=False if bound.is_switch else None,
                annotation=Annotated[kind, flag],
            )
        )
    vars(run)["__signature__"] = signature.replace(parameters=parameters)
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
