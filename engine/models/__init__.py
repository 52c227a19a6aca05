"""Functions with unknown parameters, and the models that fitting makes of them."""

from typing import TypeAlias

from .network import Network

AnyFunction: TypeAlias = Network  # every kind of Function, told apart in files by its tag
