"""Names for the two kinds of array that the engine passes around."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]  # floats
Rows: TypeAlias = NDArray[Any]  # whole numbers that pick rows
