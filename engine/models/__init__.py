"""Functions with unknown parameters, and the models that fitting makes of them."""

from typing import TypeAlias

from .formula import Formula
from .network import Network

AnyFunction: TypeAlias = Network | Formula  # every kind of Function, told apart in files by its tag
