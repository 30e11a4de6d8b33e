"""Hands an answer to the library that the caller works with."""

from dataclasses import dataclass, field
from typing import Any, Literal

from . import _core
from ._inputs import is_a

Library = Literal["pandas", "polars", "pyarrow"]


@dataclass(frozen=True)
class Output:
    library: Library
    # Arrow has one type where pandas has several, so those of a pandas input are remembered.
    dtypes: dict[str, Any] = field(default_factory=dict)
    index: Any = None

    @staticmethod
    def like(data: Any, returns: Library | None) -> "Output":
        if returns not in (None, "pandas", "polars", "pyarrow"):
            raise _core.Error(f'returns= takes "pandas", "polars" or "pyarrow", not {returns!r}')
        if is_a(data, "pandas", "DataFrame", "Series"):
            frame = data.to_frame("position") if data.ndim == 1 else data
            dtypes = {str(name).strip(): dtype for name, dtype in frame.dtypes.items()}
            return Output(returns or "pandas", dtypes, data.index)
        return Output(
            returns or ("polars" if is_a(data, "polars", "DataFrame", "LazyFrame", "Series") else "pyarrow")
        )

    def frame(self, table: _core.Table) -> Any:
        if self.library == "polars":
            import polars as pl

            return pl.DataFrame(table)

        import pyarrow as pa

        columns = pa.table(table)
        return columns if self.library == "pyarrow" else self._to_pandas(columns, dict(table.origins))

    def column(self, table: _core.Table) -> Any:
        column = self.frame(table)["visits"]
        if self.library != "pandas":
            return column
        nullable = column.astype("Int64" if column.dtype.kind == "i" else "Float64")
        return nullable if self.index is None else nullable.set_axis(self.index)

    def _to_pandas(self, table: Any, origins: dict[str, str]) -> Any:
        import pandas as pd
        import pyarrow as pa

        columns = {}
        for name, values in zip(table.column_names, table.columns, strict=True):
            dtype = self.dtypes.get(origins[name].strip()) if name in origins else None
            if isinstance(dtype, pd.CategoricalDtype):
                columns[name] = values.to_pandas().astype(object).astype(dtype)
            elif hasattr(dtype, "__from_arrow__") and not isinstance(
                dtype, pd.PeriodDtype | pd.DatetimeTZDtype
            ):
                columns[name] = pd.Series(dtype.__from_arrow__(values), dtype=dtype)  # type: ignore[union-attr]
            elif pa.types.is_integer(values.type) and values.null_count:
                # A float would lose digits.
                columns[name] = values.to_pandas(integer_object_nulls=True).astype("Int64")
            else:
                columns[name] = values.to_pandas()
        return pd.DataFrame(columns, copy=False)
