"""The project file: a zip of one JSON description and the plain arrays that it refers to."""

import math
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import cast

import msgspec
import numpy as np

from ..arrays import Array
from ..data.encoding import Encoding
from ..data.table import YEAR_1, YEAR_10000, Column, Table
from ..limits import require_memory
from ..models import AnyFunction
from ..session.project import DataSource, Display, Lesson, LessonStep, PastRun, Project, Setup
from ..text import Message, UserError
from ..training.history import History
from ..training.optimizers import optimizer_named
from ..training.run import Checkpoint, Run, RunRecord
from ..training.state import Best, State
from . import migrations
from .files import refuse_overwriting, remove_stale_drafts, replacing
from .project_schema import (
    FORMAT,
    VERSION,
    Header,
    Span,
    StoredBest,
    StoredColumn,
    StoredHistory,
    StoredLesson,
    StoredPastRun,
    StoredProject,
    StoredRun,
    StoredSource,
    StoredState,
    StoredStep,
    StoredTable,
)
from .validation import check_encoding, check_function, check_record, check_training

SUFFIX = ".fitscope"
MAX_BYTES = 16 * 10**9
ALLOWANCE, EXPANSION = (
    10**7,
    20,
)  # a project unpacks to at most so many bytes, plus so many times its size
DESCRIPTION, NUMBERS = "project.json", "numbers.bin"


def is_project(path: Path) -> bool:
    """By its suffix, or else by its content."""
    if path.suffix.lower() != SUFFIX:
        with suppress(OSError, zipfile.BadZipFile):
            if path.is_file():
                with zipfile.ZipFile(path) as archive:
                    return DESCRIPTION in archive.namelist()
    return path.suffix.lower() == SUFFIX


def save_project(project: Project, path: Path) -> None:
    refuse_overwriting(path, project.source.table.path)
    writer = _Writer()
    description = msgspec.json.encode(writer.project(project))
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        packed = len(description) < ALLOWANCE + (EXPANSION - 1) * 8 * writer.count
        archive.writestr(DESCRIPTION, description, zipfile.ZIP_DEFLATED if packed else 0, 1)
        with archive.open(NUMBERS, "w", force_zip64=True) as numbers:
            for array in writer.arrays:
                numbers.write(np.ascontiguousarray(array, "<f8").reshape(-1).view("u1").data)


def load_project(path: Path) -> Project:
    remove_stale_drafts(path.parent)
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
            if size > min(MAX_BYTES, ALLOWANCE + EXPANSION * path.stat().st_size):
                raise UserError("its contents are larger than a project can be")
            require_memory(2 * size, Message("This project"))
            stored = _description(_member(archive, DESCRIPTION))
            return _Reader(np.frombuffer(_member(archive, NUMBERS), "<f8")).project(stored)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError):
        cause: object = Message("it is cut off, damaged, or not a project")
    except MemoryError:
        cause = Message("there is not enough memory for it")
    except OSError as error:
        cause = error.strerror
    except UserError as error:
        cause = str(error).removesuffix(".")
    except (msgspec.MsgspecError, OverflowError, *migrations.MALFORMED) as error:
        cause = Message("its contents have been altered ({detail})", detail=error)
    raise UserError("Cannot open {name}: {cause}.", name=path.name, cause=cause)


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more than the size that it declares is unpacked. Only these two methods can keep to it."""
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as file:
        return file.read(member.file_size)


def _description(description: bytes) -> StoredProject:
    version = msgspec.json.decode(description, type=Header).version
    if version > VERSION:
        raise UserError(
            "it was saved by a newer FitScope, in format {version}; this one reads up to {known}",
            version=version,
            known=VERSION,
        )
    if version < VERSION:
        members = msgspec.json.decode(description, type=dict[str, msgspec.Raw])
        table = members.pop("table")  # it is unchanged, and can be large
        old = {key: msgspec.json.decode(value) for key, value in members.items()}
        description = msgspec.json.encode(migrations.project_from_1(old) | {"table": table})
    return msgspec.json.decode(description, type=StoredProject)


class _Writer:
    """Describes a project, and gathers its arrays. One that is used twice is kept once."""

    def __init__(self) -> None:
        self.arrays: list[Array] = []
        self._spans: dict[int, Span] = {}
        self.count = 0  # of the numbers in them

    def project(self, project: Project) -> StoredProject:
        source = self._source(project.source, project.runs)
        return StoredProject(
            FORMAT,
            VERSION,
            source.table,
            source.read_options,
            source.example,
            self._run(project.run),
            source.runs,
            self._lesson(project.lesson, project.source) if project.lesson else None,
            project.display,
        )

    def _lesson(self, lesson: Lesson, own: DataSource) -> StoredLesson:
        used = (one.setup.source for one in lesson.steps if one.setup)
        sources = [*dict.fromkeys([own, *used, *lesson.runs])]
        steps = tuple(
            StoredStep(
                str(one.text),
                str(one.label),
                one.action,
                sources.index(one.setup.source) if one.setup else 0,
                self._run(one.setup.run) if one.setup else None,
                one.display,
                one.scores,
                one.sweep,
            )
            for one in lesson.steps
        )
        others = tuple(self._source(one, lesson.runs.get(one, ())) for one in sources[1:])
        return StoredLesson(str(lesson.title), steps, others)

    def _source(self, source: DataSource, runs: tuple[PastRun, ...]) -> StoredSource:
        table = source.table
        columns = tuple(
            StoredColumn(
                c.name,
                c.kind,
                self._span(c.values),
                c.labels,
                c.unit,
                _spellings(c),
                c.notation,
                c.formula,
            )
            for c in table.columns
        )
        notes = tuple(map(str, table.notes))
        stored = StoredTable(table.name, columns, self._span(table.lines), notes, table.digest)
        past = tuple(StoredPastRun(r.number, self._run(r), r.scores, r.split) for r in runs)
        return StoredSource(stored, table.read_options, source.example, past)

    def _run(self, record: RunRecord) -> StoredRun:
        history = record.history
        return StoredRun(
            record.data,
            record.encoding,
            self._state(record.state),
            record.start,
            record.stages,
            tuple(
                (self._state(c.state), str(c.edit) if c.edit else None) for c in record.checkpoints
            ),
            StoredHistory(
                history.updates,
                history.width,
                self._span(history.bins),
                self._span(np.array(history.points, float)),
            ),
            record.estimate,
        )

    def _state(self, state: State) -> StoredState:
        best = state.best
        return StoredState(
            cast(AnyFunction, state.function),
            state.training,
            self._span(state.theta),
            tuple(map(self._span, state.moments)),
            state.steps,
            state.update,
            state.epoch,
            state.cursor,
            StoredBest(best.loss, self._span(best.theta), best.epoch) if best else None,
            state.waited,
        )

    def _span(self, array: Array) -> Span:
        if id(array) not in self._spans:
            self.arrays.append(array)
            self._spans[id(array)] = (self.count, self.count + array.size)
            self.count += array.size
        return self._spans[id(array)]


def _spellings(column: Column) -> tuple[str | None, ...] | None:
    return None if column.spellings is None else tuple(column.spellings)


class _Reader:
    """Builds a project from its description, and raises ValueError where that is inconsistent."""

    def __init__(self, numbers: Array) -> None:
        self._numbers = numbers
        self._arrays: dict[Span, Array] = {}  # a run is recognised by its very θ
        self._columns: dict[tuple[StoredColumn, int], Column] = {}  # and a table by its columns

    def project(self, stored: StoredProject) -> Project:
        source = self._source(stored)
        run = self._setup(source, stored.run).run
        display = None
        with suppress(msgspec.ValidationError):
            display = msgspec.convert(stored.display, Display)
        lesson = self._lesson(stored.lesson, source) if stored.lesson else None
        return Project(source, run, self._past(stored, source), lesson, display)

    def _past(
        self, stored: StoredProject | StoredSource, source: DataSource
    ) -> tuple[PastRun, ...]:
        source.table.require(column for past in stored.runs for column in past.run.data.columns)
        return tuple(
            PastRun(**vars(self._run(r.run)), number=r.number, scores=r.scores, split=r.split)
            for r in stored.runs
        )

    def _lesson(self, stored: StoredLesson, own: DataSource) -> Lesson:
        sources = [own, *map(self._source, stored.sources)]
        _require(stored.steps[0].run, "a lesson that starts without a set-up")
        _require(all(one.source < len(sources) for one in stored.steps), "a step without a table")
        steps = tuple(
            LessonStep(
                one.text,
                one.label,
                one.action,
                self._setup(sources[one.source], one.run) if one.run else None,
                one.display,
                one.scores,
                one.sweep,
            )
            for one in stored.steps
        )
        runs = zip(sources[1:], map(self._past, stored.sources, sources[1:]), strict=True)
        return Lesson(stored.title, steps, runs={source: past for source, past in runs if past})

    def _setup(self, source: DataSource, stored: StoredRun) -> Setup:
        run = self._run(stored)
        Run(run.dataset(source.table), run)  # refuses settings that training cannot use
        return Setup(source, run)

    def _source(self, source: StoredProject | StoredSource) -> DataSource:
        stored, options = source.table, source.read_options
        lines = self._array(stored.lines).clip(0, 2**62).astype(int)
        _require(len(lines) * len(stored.columns) <= 2 * len(self._numbers), "a wrong size")
        keys = [(column, len(lines)) for column in stored.columns]
        columns = tuple(self._columns.get(key) or self._column(*key) for key in keys)
        self._columns.update(zip(keys, columns, strict=True))
        table = Table(stored.name, columns, lines, stored.notes, stored.sha256, None, options)
        return DataSource(table, source.example)

    def _column(self, stored: StoredColumn, rows: int) -> Column:
        values = self._array(stored.values, rows, finite=False)
        known = values[~np.isnan(values)]
        low, high = (YEAR_1, YEAR_10000) if stored.kind == "date" else (-math.inf, math.inf)
        if stored.kind in ("category", "text"):
            low, high = -1e-9, len(stored.labels)
        _require(((low < known) & (known < high)).all(), "a cell out of range")
        _require(stored.spellings is None or len(stored.spellings) == rows, "a wrong size")
        return Column(
            stored.name,
            stored.kind,
            values,
            stored.labels,
            stored.unit,
            stored.spellings,
            stored.notation,
            stored.formula,
        )

    def _run(self, stored: StoredRun) -> RunRecord:
        encoding, past = stored.encoding, stored.history
        check_encoding(encoding)
        _require(YEAR_1 <= (stored.data.after or 0) < YEAR_10000, "a date out of range")
        check_record(stored.start, stored.stages, stored.estimate, encoding)
        state = self._state(stored.state, encoding)
        checkpoints = tuple(Checkpoint(self._state(s, encoding), e) for s, e in stored.checkpoints)
        updates = [checkpoint.state.update for checkpoint in checkpoints]
        in_order = updates == sorted(updates) and updates[0] <= state.update <= past.updates
        _require(in_order and updates[-1] <= past.updates, "checkpoints out of order")
        bins = self._array(past.bins, 3 * math.ceil(past.updates / past.width), finite=False)
        points = self._array(past.points, finite=False).reshape(-1, 3).tolist()
        _require(all(0 <= update < 2**53 for update, _, _ in points), "a loss without an update")
        history = History(past.updates, past.width, bins.reshape(3, -1), list(map(tuple, points)))
        return RunRecord(
            stored.data,
            encoding,
            state,
            stored.start,
            stored.stages,
            checkpoints,
            history,
            stored.estimate,
        )

    def _state(self, stored: StoredState, encoding: Encoding) -> State:
        function, best = stored.function, stored.best
        check_function(function, encoding)
        check_training(stored.training, encoding)
        size, optimizer = function.parameters, optimizer_named(stored.training.optimizer)
        sizes = [2, size] if optimizer.second_order else [size] * optimizer.moments
        _require([end - start for start, end in stored.moments] in ([], sizes), "a wrong size")
        return State(
            function,
            stored.training,
            self._array(stored.theta, size),
            tuple(self._array(moment, finite=False) for moment in stored.moments),
            stored.steps,
            stored.update,
            stored.epoch,
            stored.cursor,
            Best(best.loss, self._array(best.theta, size), best.epoch) if best else None,
            stored.waited,
        )

    def _array(self, span: Span, size: int | None = None, *, finite: bool = True) -> Array:
        array = self._arrays.setdefault(span, self._numbers[span[0] : span[1]])
        _require(len(array) == span[1] - span[0] and size in (None, len(array)), "a wrong size")
        _require(not finite or np.isfinite(array).all(), "a number that is not finite")
        return array


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)
