"""The words round the surface: what its marks mean, and what exactly it shows."""

from engine.analysis.surface.landscape import LossLandscape
from engine.analysis.surface.planes import is_line, is_whole
from engine.analysis.surface.trajectory import PlaneKind, Trajectory
from engine.arrays import Array
from engine.models.formula import Formula
from engine.text import number, tr
from engine.training.losses import loss_unit
from gui import theme
from gui.plotting.axis import format_number
from gui.plotting.legend import LegendEntry


def legend_entries(
    landscape: LossLandscape, plane_kind: PlaneKind, *, batch: bool, minimum: bool
) -> list[LegendEntry]:
    colors = theme.colors
    scaled = plane_kind == "line" and landscape.dataset.settings.scale
    scaled |= _has_units(landscape)
    arrow = tr("Downhill, as scaled") if scaled else tr("Downhill, −g")
    if is_line(landscape.function):
        bottom = tr("Batch's minimum") if batch else tr("Minimum")
    else:
        bottom = (
            tr("Lowest in sight") if is_whole(landscape.function) else tr("Lowest in this slice")
        )
    marks = [
        LegendEntry(tr("Path"), colors.accent, "line", "path"),
        LegendEntry(arrow, colors.negative, "line", "gradient"),
    ]
    return [*marks, LegendEntry(bottom, colors.foreground, "ring", "minimum")] if minimum else marks


def race_legend(update: int, landscape: LossLandscape) -> LegendEntry:
    if is_whole(landscape.function):
        return LegendEntry(
            tr("The race after {count:update|updates}, with each loss below", count=update)
        )
    return LegendEntry(
        tr("The race after {count:update|updates}, as shadows on a slice", count=update)
    )


def position_text(
    position: Array, loss: float, landscape: LossLandscape, plane_kind: PlaneKind
) -> str:
    if loss_unit(landscape.training, landscape.dataset.encoding) is None:
        return tr("scaled loss {loss}", loss=number(loss))
    if isinstance(function := landscape.function, Formula) and isinstance(plane_kind, tuple):
        pairs = zip(plane_kind, position, strict=True)
        values = (f"{function.names[i]} = {format_number(value)}" for i, value in pairs)
        return ", ".join([*values, tr("loss {loss}", loss=number(loss))])
    if plane_kind != "line":
        return tr("loss {loss}", loss=number(loss))
    w, b = (format_number(value) for value in position)
    return tr("w = {w}, b = {b}, loss {loss}", w=w, b=b, loss=number(loss))


def note(
    trajectory: Trajectory, landscape: LossLandscape, plane_kind: PlaneKind, *, show_3d: bool
) -> str:
    """How the picture differs from the whole truth; or else, what can be done with it."""
    sentences = [] if is_whole(landscape.function) else [_slice(trajectory, landscape, plane_kind)]
    if plane_kind == "line" and not landscape.dataset.encoding.is_plain:
        sentences.append(tr("The line is straight only in its log-scaled or computed columns."))
    if landscape.sampled:
        sentences.append(tr("Sample of {count:row|rows}.", count=len(landscape.rows)))
    training = landscape.training
    if (training.l2 or training.l1 or training.bayesian) and landscape.function.weight_mask().any():
        sentences.append(tr("The penalty on the weights is left out."))
    if sentences:
        return " ".join(sentences)
    if not is_line(landscape.function):
        return tr("The whole surface. Click to set both parameters.")
    return (
        tr("Drag to turn. Click to set w and b.")
        if show_3d
        else tr("Click or drag to set w and b.")
    )


def _has_units(landscape: LossLandscape) -> bool:
    return isinstance(landscape.function, Formula) and bool(landscape.function.units)


def _slice(trajectory: Trajectory, landscape: LossLandscape, plane_kind: PlaneKind) -> str:
    count, share = landscape.function.parameters, trajectory.plane.explained_variance
    if plane_kind != "path":
        return tr(
            "A slice, with {count:other parameter|other parameters} held still.", count=count - 2
        )
    if share is None:
        return tr("A slice of {count:,} parameters, along the gradient.", count=count)
    return tr(
        "A slice of {count:,} parameters, with {share:.0%} of the path.",
        count=count,
        share=share,
    )


def explanation(landscape: LossLandscape, plane_kind: PlaneKind) -> str:
    """The longer story, for a tooltip."""
    lines = [tr("The arrow points the way that plain gradient descent would step on this surface.")]
    if plane_kind == "line" and landscape.dataset.settings.scale:
        lines.append(
            tr(
                "Training moves the scaled w and b, so in the data's units the arrow need not "
                "cross the contours squarely. Press 1:1 to see the surface that training descends."
            )
        )
    if _has_units(landscape):
        lines.append(
            tr(
                "Training moves each parameter in a unit that suits its size, so the arrow need "
                "not cross the contours squarely. With 1:1 it does."
            )
        )
    if not is_whole(landscape.function):
        lines.append(
            tr(
                "The slice goes through the present parameters. The path is its shadow on the "
                "slice, so the loss along the way was not the one drawn beneath it."
            )
        )
    lines.append(
        tr(
            "The wheel or + and − zoom, and a drag with Shift pans. Once Tab has reached the "
            "surface, the arrow keys move the point, or turn the 3D view."
        )
    )
    return "\n".join(lines)
