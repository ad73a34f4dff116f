"""The roles of a raw table's columns, and the features that are made from them."""

from wekalike.roles.applying import apply_roles
from wekalike.roles.encoding import Encoding, learn_encoding
from wekalike.roles.inference import infer_roles
from wekalike.roles.options import Roles
from wekalike.roles.text import roles_text

__all__ = ["Encoding", "Roles", "apply_roles", "infer_roles", "learn_encoding", "roles_text"]
