"""The project file: a zip of one JSON description and the plain arrays that it refers to."""

import dataclasses
import math
import zipfile
import zlib
from pathlib import Path

import msgspec
import numpy as np

from ..arrays import Array
from ..data.table import YEAR_1, YEAR_10000, Column, Table
from ..export.model_checks import check_encoding
from ..files import refuse_overwriting, replacing
from ..memory import require_memory
from ..network.network import Network
from ..text import Message, UserError
from ..training.history import History
from ..training.optimizers import optimizer_named
from ..training.run import Checkpoint, Record, Run
from ..training.state import Best, State
from . import schema
from .work import Attempt, PastRun, Source, Work

SUFFIX = ".fitscope"
MAX_BYTES = 16 * 10**9
DESCRIPTION, NUMBERS = "project.json", "numbers.bin"


def save_project(work: Work, path: Path) -> None:
    refuse_overwriting(path, work.source.table.path)
    writer = _Writer()
    description = msgspec.json.encode(writer.project(work))
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(DESCRIPTION, description, zipfile.ZIP_DEFLATED, 1)
        with archive.open(NUMBERS, "w", force_zip64=True) as numbers:
            for array in writer.arrays:
                numbers.write(np.ascontiguousarray(array, "<f8").reshape(-1).view("u1").data)


def load_project(path: Path) -> Work:
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
            if size > min(MAX_BYTES, 10**8 + 1000 * path.stat().st_size):
                raise UserError("its contents are larger than a project can be")
            require_memory(2 * size, Message("This project"))
            description = archive.read(DESCRIPTION)
            _check_version(description)
            project = msgspec.json.decode(description, type=schema.Project)
            return _Reader(np.frombuffer(archive.read(NUMBERS), "<f8")).work(project)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError):
        cause: object = Message("it is cut off, damaged, or not a project")
    except OSError as error:
        cause = error.strerror
    except UserError as error:
        cause = str(error).removesuffix(".")
    except (msgspec.MsgspecError, LookupError, ValueError, OverflowError) as error:
        cause = Message("its contents have been altered ({detail})", detail=error)
    raise UserError("Cannot open {name}: {cause}.", name=path.name, cause=cause)


def _check_version(description: bytes) -> None:
    version = msgspec.json.decode(description, type=schema.Header).version
    if version > schema.VERSION:
        raise UserError(
            "it was saved by a newer FitScope, in format {version}; this one reads up to {known}",
            version=version,
            known=schema.VERSION,
        )


class _Writer:
    """Describes work, and gathers its arrays. One that is used twice is kept once."""

    def __init__(self) -> None:
        self.arrays: list[Array] = []
        self._spans: dict[int, schema.Span] = {}
        self._end = 0

    def project(self, work: Work) -> schema.Project:
        table = work.source.table
        columns = tuple(
            schema.Column(c.name, c.kind, self._span(c.values), c.labels, c.unit, _spellings(c))
            for c in table.columns
        )
        notes = tuple(map(str, table.notes))
        return schema.Project(
            schema.FORMAT,
            schema.VERSION,
            schema.Table(table.name, columns, self._span(table.lines), notes, table.digest),
            table.read_options,
            work.source.recipe,
            self._attempt(work.attempt),
            tuple(
                schema.Run(r.number, self._attempt(r.attempt), r.scores, r.split, r.automatic)
                for r in work.runs
            ),
        )

    def _attempt(self, attempt: Attempt) -> schema.Attempt:
        record = attempt.record
        history = record.history
        return schema.Attempt(
            attempt.data,
            attempt.encoding,
            self._state(record.state),
            tuple(
                (self._state(c.state), str(c.edit) if c.edit else None) for c in record.checkpoints
            ),
            schema.History(
                history.updates,
                history.width,
                self._span(history.bins),
                self._span(np.array(history.points, float)),
            ),
        )

    def _state(self, state: State) -> schema.State:
        best = state.best
        return schema.State(
            state.network.layers,
            state.training,
            self._span(state.theta),
            tuple(map(self._span, state.moments)),
            state.steps,
            state.update,
            state.epoch,
            state.cursor,
            schema.Best(best.loss, self._span(best.theta), best.epoch) if best else None,
            state.waited,
            state.margins,
        )

    def _span(self, array: Array) -> schema.Span:
        if id(array) not in self._spans:
            self.arrays.append(array)
            self._spans[id(array)] = (self._end, self._end + array.size)
            self._end += array.size
        return self._spans[id(array)]


def _spellings(column: Column) -> tuple[str | None, ...] | None:
    return None if column.spellings is None else tuple(column.spellings)


class _Reader:
    """Builds work from its description, and raises ValueError where that contradicts itself."""

    def __init__(self, numbers: Array) -> None:
        self._numbers = numbers
        self._arrays: dict[schema.Span, Array] = {}  # a run is recognised by its very θ

    def work(self, project: schema.Project) -> Work:
        stored = project.table
        lines = self._array(stored.lines).clip(0, 2**62).astype(int)
        columns = tuple(self._column(column, len(lines)) for column in stored.columns)
        table = Table(
            stored.name, columns, lines, stored.notes, stored.sha256, None, project.read_options
        )
        attempt = self._attempt(project.attempt)
        Run(attempt.dataset(table), attempt.record)  # refuses settings that training cannot use
        runs = tuple(
            PastRun(r.number, self._attempt(r.attempt), r.scores, r.split, r.automatic)
            for r in project.runs
        )
        return Work(Source(table, project.recipe), attempt, runs)

    def _column(self, stored: schema.Column, rows: int) -> Column:
        values = self._array(stored.values, rows, finite=False)
        known = values[~np.isnan(values)]
        low, high = (YEAR_1, YEAR_10000) if stored.kind == "date" else (-math.inf, math.inf)
        if stored.kind in ("category", "text"):
            low, high = -1e-9, len(stored.labels)
        _require(((low < known) & (known < high)).all(), "a cell out of range")
        _require(stored.spellings is None or len(stored.spellings) == rows, "a wrong size")
        return Column(
            stored.name, stored.kind, values, stored.labels, stored.unit, stored.spellings
        )

    def _attempt(self, stored: schema.Attempt) -> Attempt:
        encoding, past = stored.encoding, stored.history
        check_encoding(encoding)
        shape = Network(len(encoding.feature_names), (), encoding.outputs)
        state = self._state(stored.state, shape)
        checkpoints = tuple(Checkpoint(self._state(s, shape), e) for s, e in stored.checkpoints)
        updates = [checkpoint.state.update for checkpoint in checkpoints]
        in_order = updates == sorted(updates) and updates[0] <= state.update <= past.updates
        _require(in_order and updates[-1] <= past.updates, "checkpoints out of order")
        bins = self._array(past.bins, 3 * math.ceil(past.updates / past.width), finite=False)
        points = self._array(past.points, finite=False).reshape(-1, 3).tolist()
        history = History(past.updates, past.width, bins.reshape(3, -1), list(map(tuple, points)))
        return Attempt(stored.data, encoding, Record(state, checkpoints, history))

    def _state(self, stored: schema.State, shape: Network) -> State:
        network, best = dataclasses.replace(shape, layers=stored.layers), stored.best
        size, optimizer = network.parameters, optimizer_named(stored.training.optimizer)
        sizes = [2, size] if optimizer.second_order else [size] * optimizer.moments
        _require([end - start for start, end in stored.moments] in ([], sizes), "a wrong size")
        return State(
            network,
            stored.training,
            self._array(stored.theta, size),
            tuple(self._array(moment, finite=False) for moment in stored.moments),
            stored.steps,
            stored.update,
            stored.epoch,
            stored.cursor,
            Best(best.loss, self._array(best.theta, size), best.epoch) if best else None,
            stored.waited,
            stored.margins,
        )

    def _array(self, span: schema.Span, size: int | None = None, *, finite: bool = True) -> Array:
        array = self._arrays.setdefault(span, self._numbers[span[0] : span[1]])
        _require(len(array) == span[1] - span[0] and size in (None, len(array)), "a wrong size")
        _require(not finite or np.isfinite(array).all(), "a number that is not finite")
        return array


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)
