"""Which columns to predict and which to predict from, when the user has not said."""

import re
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Rows
from ..settings import DataSettings, Split, Task
from ..text import Message, UserError
from .dependence import fingerprints
from .missing import unmistakable_codes
from .table import MAX_CATEGORIES, Column, Table

MAX_DEFAULT_CATEGORIES = 100  # more must have so many rows each, and give at most so many cells:
ROWS_PER_LABEL, MAX_CELLS = 5, 25_000_000
MAX_NUMBERED_CLASSES = 30

_ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|idx|index|no|nr|key|row ?(names?|number)?|serial)\.?|#|unnamed.*)"
    r"|.*[a-z]I[dD]|.*(编号|序号)"
)
_TARGET_NAMES = ("y", "target", "label", "class", "output")
# Names that say when or from whom a row was taken, and those of columns that go with another:
# how well it was measured, or what was computed from it.
_CONTEXT_NAME = re.compile(
    r"(?i)year|yr|month|quarter|week(day)?|day|hour|(.*[\W_])?date|年份?|月份?"
    r"|sex|gender|subject|operator|batch|site|station|性别"
)
_COMPANION_NAME = re.compile(
    r"(?i)(.*[\W_])?(sd|sem?|std|s(t|td)?[\W_]?(dev|err)\w*|unc|uncertainty|[xy]?err|error|sigma|σ"
    r"|ci\d*|standard.deviation)([\W_].*)?|.*±.*|n|n_?(obs|days|samples|points)|rep(licate)?s?"
    r"|(.*[\W_])?(flag|notes?|comments?)|标准差|误差|备注"
    r"|(.*[\W_])?(de(season|trend)\w*|seasonally.adjusted|smooth(ed)?|interpolated|fit(ted)?"
    r"|predicted|resid(uals?)?|cumulative|(moving|rolling).(average|avg|mean))|trend"
)
_CLASS_NAME = re.compile(
    r"(?i)(.*[\W_])?(class|label|category|type|kind|species|variety|cultivar|cluster|digit)"
    r"([\W_]?(id|no|code|label))?|.*(类别|分类|类型|种类|标签)"
)
_ERROR_BAR_NAME = re.compile(
    r"(?i)sd|sem|s(t|td)[\W_]?(dev|err)|std|y[\W_]?err|uncertainty|标准差"
    r"|(sample|row)[\W_]?weights?"
)
_ERROR_BAR = Message("it says how well the target was measured")
_COUNTER = Message("it counts or names the rows")
_REASONS: WeakKeyDictionary[Column, Message | None] = WeakKeyDictionary()


def why_unused(column: Column) -> Message | None:
    """Why a column is no good as an input, if it is not."""
    if column not in _REASONS:
        _REASONS[column] = _find_why_unused(column)
    return _REASONS[column]


def _find_why_unused(column: Column) -> Message | None:
    if not column.count:
        return Message("it is empty")
    if np.nanmin(column.values) == np.nanmax(column.values):
        return Message("it never changes")
    if column.kind == "text":
        return Message("it is free text")
    labels, rows = len(column.labels), len(column.values)
    learnable = labels <= min(MAX_CATEGORIES, column.count / ROWS_PER_LABEL, MAX_CELLS / rows)
    if labels > MAX_DEFAULT_CATEGORIES and not learnable:
        return Message("it has {count:category|categories}", count=len(column.labels))
    return _COUNTER if _names_rows(column) else None


def _names_rows(column: Column) -> bool:
    values = column.values
    if column.kind != "number" or not (values[:1000] == np.round(values[:1000])).all():
        return False
    if _ID_NAME.fullmatch(column.name):
        return len(np.unique(values)) > 0.9 * len(values)
    unnamed = re.fullmatch(r"column\d+", column.name)
    steps = np.diff(values)
    counts = len(values) > 4 and abs(steps[0]) == 1 and bool((steps == steps[0]).all())
    return counts and bool(values.min() in (0, 1) or unnamed)


def suggest_data(
    table: Table, targets: tuple[int, ...] = (), task: Task | None = None, lags: int = 0
) -> DataSettings:
    targets = targets or (_likely_target(table),)
    codes = unmistakable_codes(table)
    if task is None:
        first, own = table.columns[targets[0]], [code for i, code in codes if i == targets[0]]
        classes = first.labels or (len(targets) == 1 and _numbers_classes(first, own))
        task = "classification" if classes else "regression"
    inputs = () if lags else _likely_inputs(table, targets)
    split: Split = "last" if lags else "auto"
    return DataSettings(targets, inputs, task, split=split, lags=lags, missing_codes=codes)


def _numbers_classes(column: Column, codes: list[float]) -> bool:
    """Whether it holds just 0 and 1, or a few whole numbers under a name for classes."""
    values = column.values
    if column.kind != "number" or (values[:1000] % 1 > 0).any():
        return False
    labels = np.unique(values[~np.isnan(values) & ~np.isin(values, codes)])
    few = 2 <= len(labels) <= min(MAX_NUMBERED_CLASSES, column.count / 2) and not any(labels % 1)
    return labels.tolist() == [0, 1] or bool(few and _CLASS_NAME.fullmatch(column.name))


def _likely_target(table: Table) -> int:
    columns = table.columns
    if table.rows < 2:
        raise UserError(
            "{table} has {count:row|rows} of data. Finding a function takes at least two.",
            table=table.name,
            count=table.rows,
        )
    possible = [i for i, column in enumerate(columns) if column.kind in ("number", "category")]
    if not possible:
        raise UserError("{table} has no column of numbers or classes to predict.", table=table.name)

    def suitability(i: int) -> tuple[bool, ...]:
        name = columns[i].name
        is_clock = columns[i].notation.time == "clock"
        # The second of two columns is no error bar: it would have nothing to belong to.
        aside = (
            is_clock or _CONTEXT_NAME.fullmatch(name) or (i > 1 and _COMPANION_NAME.fullmatch(name))
        )
        usable, filled = why_unused(columns[i]) is None, 2 * columns[i].count > table.rows
        return _is_named_target(table, i), usable, not aside, filled

    return max(reversed(possible), key=suitability)


def _is_named_target(table: Table, position: int) -> bool:
    name = table.columns[position].name.casefold()
    # Beside an x, a column y is as likely to be a coordinate: then only the order decides.
    coordinate = name == "y" and 0 < position < len(table.columns) - 1
    return name in _TARGET_NAMES and not coordinate


def target_is_guess(table: Table) -> bool:
    """Whether nothing marks the default target out: neither its name nor a lack of rivals."""
    target = _likely_target(table)
    usable = [i for i, column in enumerate(table.columns) if why_unused(column) is None]
    return not _is_named_target(table, target) and (len(usable) > 2 or target not in usable[-1:])


def _likely_inputs(table: Table, targets: tuple[int, ...]) -> tuple[int, ...]:
    reasons = {i: why_unused(one) for i, one in enumerate(table.columns) if i not in targets}
    good = [i for i, reason in reasons.items() if reason is None]
    counters = [i for i, reason in reasons.items() if reason is _COUNTER]
    measured = [i for i in good if not _is_error_bar(table, i, targets)]
    return tuple(measured or good or counters[-1:])


def _is_error_bar(table: Table, position: int, targets: tuple[int, ...]) -> bool:
    """By a name such as sd, alone or beside the target's."""
    name, target = (table.columns[i].name.casefold() for i in (position, targets[0]))
    names = name, name.removeprefix(target).strip(" _-.()"), name.removesuffix(target).strip(" _-.")
    return table.columns[position].kind == "number" and any(map(_ERROR_BAR_NAME.fullmatch, names))


def unused_columns(table: Table, settings: DataSettings) -> list[Message]:
    """A sentence for each column that is left out with good reason."""
    used = (*settings.inputs, *settings.targets, settings.sigma, settings.weights, settings.time)
    reasons = {
        i: _ERROR_BAR if _is_error_bar(table, i, settings.targets) else why_unused(column)
        for i, column in enumerate(table.columns)
        if i not in used
    }
    return [
        Message("“{name}” is left out: {reason}.", name=table.title(i), reason=reason)
        for i, reason in reasons.items()
        if reason
    ]


def row_identity(table: Table) -> Rows:
    """A number for each row, the same for copies of a row even where they have their own ids."""
    telling = [one for one in table.columns if why_unused(one) is None or len(table.columns) <= 2]
    return fingerprints([one.values for one in telling] or [np.zeros(table.rows)])


def time_column(table: Table) -> int | None:
    """The column that says when each row happened."""
    dates = (i for i, column in enumerate(table.columns) if column.kind == "date")
    return next((i for i in dates if why_unused(table.columns[i]) is None), None)
