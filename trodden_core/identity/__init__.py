"""Decides whether a step's words name an element. The rules and the policy both ask here."""

from trodden_core.identity.clause import Clause
from trodden_core.identity.naming import Naming

__all__ = ["Clause", "Naming"]
