"""A picture of the counts."""

import os
import warnings

from . import _core


class Chart:
    """An SVG picture, which a notebook shows.

    >>> import most_visited as mv
    >>> "Calls" in mv.route([2, 4, 1, 3]).chart(title="Calls")._repr_svg_()
    True
    """

    def __init__(self, svg: str) -> None:
        self._svg = svg

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the SVG file, whole or not at all."""
        _core.write_file(path, self._svg)
        if os.path.splitext(path)[1].lower() not in ("", ".svg"):
            warnings.warn("the picture is SVG, whatever its name; end the name in .svg", stacklevel=2)

    def _repr_svg_(self) -> str:
        return self._svg

    def __repr__(self) -> str:
        return "<Chart: show it in a notebook, or save(path) it>"
