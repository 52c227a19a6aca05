"""Which combinations of inputs are unlike the training rows, though each may be in range.

The rows are summed up as a mixture of Gaussians, each of many rows, so that none can be read back.
"""

from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Array, Rows, sample, standard_deviation
from ..data.dataset import Dataset
from ..data.encoding import Encoding, Scaling, placed
from ..settings import Value

ROWS = 3000  # that are learnt from
FEWEST_ROWS = 20  # distinct ones
FEATURES = 256
AXES = 16
CLUSTERS = 12
SMALLEST = 8  # rows in a cluster, beyond one for each axis
FOLDS = 4
ORDINARY = 0.985  # the share of fresh rows that the limit is set to pass
LEEWAY = 1.5  # beyond that, in −2·log density, so that the ends of an even spread pass too
BLOCK = 4096  # rows


class Cluster(Value):
    centre: tuple[float, ...]
    whitening: tuple[float, ...]  # the lower triangle of W, where WᵀW is the inverse covariance
    offset: float  # −2·log density at the centre, above that of the densest cluster


class Novelty(Value):
    features: tuple[int, ...]  # those that are looked at
    scaling: Scaling
    axes: tuple[tuple[float, ...], ...]  # (axes, features): the space that the clusters are in
    clusters: tuple[Cluster, ...]
    limit: float  # of −2·log density, counted as the offsets are

    def distance(self, x: Array) -> Array:
        """(rows, features) → (rows,): from 0 amid the training rows, through 1 at the limit of
        the ordinary, and then in proportion. A missing value is taken to be whatever fits."""
        size, count = len(self.axes), len(self.clusters)
        whitening = np.zeros((count, size, size))
        whitening[:, *np.tril_indices(size)] = [one.whitening for one in self.clusters]
        centres = np.array([one.centre for one in self.clusters])
        offsets = np.array([one.offset for one in self.clusters])
        axes, scores = np.array(self.axes), np.empty(len(x))
        with np.errstate(all="ignore"):
            for start in range(0, len(x), BLOCK):
                z = self.scaling.apply(x[start : start + BLOCK, list(self.features)])
                missing = np.isnan(z)
                points = np.where(missing, 0, z.clip(-1e9, 1e9)) @ axes.T
                squares = _squares(points, centres, whitening)
                for rows in _alike(missing):
                    free = 2 * whitening @ axes[:, missing[rows[0]]]
                    eased = np.linalg.svd(free, full_matrices=False)
                    share = np.sqrt(eased.S**2 / (1 + eased.S**2))
                    along = (eased.U * share[:, None]).transpose(0, 2, 1) @ whitening
                    squares[rows] -= _squares(points[rows], centres, along)
                scores[start : start + BLOCK] = (squares + offsets).min(axis=1)
        return np.sqrt(scores.clip(0) / self.limit)

    def unusual(self, x: Array) -> Array:
        """True for each row that is unlike the training rows."""
        return self.distance(x) > 1


_learnt: WeakKeyDictionary[Dataset, Novelty | None] = WeakKeyDictionary()


def novelty_of(dataset: Dataset) -> Novelty | None:
    """Learnt once for each dataset. There is none where the rows are too few to tell."""
    if dataset not in _learnt:
        x = dataset.x[sample(dataset.train, ROWS)]
        _learnt[dataset] = _learn(dataset.encoding, dataset.encoding.filled(x))
    return _learnt[dataset]


def _learn(encoding: Encoding, x: Array) -> Novelty | None:
    if len(x) < FEWEST_ROWS or not (features := _features(encoding, x)):
        return None
    scaling, blur = _scaling(x[:, features])
    z = scaling.apply(x[:, features])
    # Copies of a row would vouch for each other across folds, and could fill a cluster alone.
    keys = np.sin(1e3 * (z * np.sqrt(np.arange(2, len(features) + 2))).sum(axis=1))
    z = z[np.unique(keys, return_index=True)[1]]  # which also shuffles them
    if len(z) < FEWEST_ROWS:
        return None
    size = min(len(features), AXES)
    blur += 1e-4 + (size / len(z)) ** 2  # few rows show relations by chance
    count = min(CLUSTERS, len(z) // (3 * (SMALLEST + size) // 2 + 8))

    scores: list[float] = []
    for fold in range(FOLDS):
        held = np.arange(len(z)) % FOLDS == fold
        if len(scores) < ROWS / 3:
            axes, centres, whitening, offsets = _mixture(z[~held], blur, count)
            scores += list((_squares(z[held] @ axes.T, centres, whitening) + offsets).min(axis=1))
    axes, centres, whitening, offsets = _mixture(z, blur, count)
    limit = np.quantile(scores, ORDINARY, method="weibull") + LEEWAY - offsets.min()
    triangles = whitening[:, *np.tril_indices(len(axes))]
    clusters = map(
        Cluster, map(_short, centres), map(_short, triangles), _short(offsets - offsets.min())
    )
    return Novelty(
        tuple(features), scaling, tuple(map(_short, axes)), tuple(clusters), max(float(limit), 1.0)
    )


def _features(encoding: Encoding, x: Array) -> list[int]:
    """Numbers first, then the commoner categories. Each commonest one follows from the rest, and
    a date is left out, since every fresh row has a new one."""
    worth = np.zeros(encoding.features)
    for variable, place in placed(encoding.inputs):
        if variable.categories:
            worth[place] = x[:, place].mean(axis=0)
            worth[place.start + worth[place].argmax()] = 0
        else:
            worth[place] = variable.kind == "number"
    worth[np.ptp(x, axis=0) == 0] = 0
    return sorted(i for i in np.argsort(-worth, kind="stable")[:FEATURES].tolist() if worth[i])


def _scaling(x: Array) -> tuple[Scaling, Array]:
    """With long tails drawn in. Each feature also gets a variance of its own, its blur, from the
    step between its values: neither a rare category nor a value between levels is unusual."""
    widths = []
    for column in np.abs(x.T):
        sizes = np.sort(column[column > 0])
        middle, high = sizes[len(sizes) // 2], sizes[int(0.98 * len(sizes))]
        widths.append(float(10 ** np.floor(np.log10(middle / 3))) if high > 8 * middle else 0.0)
    plain = Scaling.logarithmic(*widths).apply(x)
    steps = [np.sort(np.diff(np.unique(column))) for column in plain.T]
    own = np.array([one[len(one) // 2] / 4 if len(one) else 1.0 for one in steps])
    spread = np.hypot(standard_deviation(plain), own)
    scaling = Scaling(tuple(plain.mean(axis=0).tolist()), tuple(spread.tolist()), tuple(widths))
    return scaling, (own / spread) ** 2


def _axes(z: Array, blur: Array) -> Array:
    """Of many principal axes, the widest show the clusters and the narrowest the relations."""
    rows, features = z.shape
    covariance = z.T @ z / rows + np.diag(blur)
    if features <= AXES:
        return np.linalg.eigh(covariance)[1].T
    if rows < 10 * features:  # chance correlations would crowd the real ones out
        covariance[np.abs(covariance) < min(np.sqrt(4 * np.log(features) / rows), 0.8)] = 0
    axes = np.linalg.eigh(covariance)[1].T
    return np.vstack([axes[: AXES // 2], axes[-AXES // 2 :]])


def _mixture(z: Array, blur: Array, count: int) -> tuple[Array, Array, Array, Array]:
    """The axes, and the centre, whitening and offset of at most so many clusters, by hard EM."""
    axes = _axes(z, blur)
    points, size = z @ axes.T, len(axes)
    overall, floor = points.T @ points / len(z), axes * blur @ axes.T
    labels, fewest = _split(points, count), SMALLEST + size
    for _ in range(8):
        counts = np.bincount(labels)
        groups = [points[labels == k] for k in np.flatnonzero(counts >= min(fewest, counts.max()))]
        centres = np.array([group.mean(axis=0) for group in groups])
        rows = np.array([len(group) for group in groups])
        scatter = np.array([(g - c).T @ (g - c) for g, c in zip(groups, centres, strict=True)])
        # Each borrows from the others' shape, and none is as thin as one level of an input.
        pooled = scatter.sum(axis=0) / rows.sum()
        covariances = (scatter + size * pooled) / (rows + size)[:, None, None]
        roots = np.linalg.cholesky(covariances + 0.01 * overall + floor)
        whitening = np.linalg.inv(roots)
        offsets = 2 * np.log(roots.diagonal(0, 1, 2)).sum(axis=1) - 2 * np.log(rows / len(z))
        labels = (_squares(points, centres, whitening) + offsets).argmin(axis=1)
    return axes, centres, whitening, offsets


def _split(points: Array, count: int) -> Rows:
    """First labels: the most scattered cluster is halved across its widest axis, over and over."""
    labels, scatters = np.zeros(len(points), int), [0.0]
    for new in range(1, count):
        old = int(np.argmax(scatters))
        rows = np.flatnonzero(labels == old)
        centred = points[rows] - points[rows].mean(axis=0)
        labels[rows[centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1] > 0]] = new
        if not 0 < np.count_nonzero(labels == new) < len(rows):
            break
        scatters.append(0.0)
        for k in (old, new):
            scatters[k] = points[labels == k].var(axis=0).sum() * np.count_nonzero(labels == k)
    return labels


def _squares(points: Array, centres: Array, whitening: Array) -> Array:
    """(rows, clusters): the squared Mahalanobis distances."""
    count, size, _ = whitening.shape
    white = (
        points @ whitening.reshape(count * size, -1).T - (whitening @ centres[..., None]).ravel()
    )
    white = white.reshape(len(points), count, size)
    return np.einsum("ijk,ijk->ij", white, white)


def _alike(missing: Array) -> list[Rows]:
    """The rows with gaps, grouped by where their gaps are."""
    groups: dict[bytes, list[int]] = {}
    for row in np.flatnonzero(missing.any(axis=1)).tolist():
        groups.setdefault(missing[row].tobytes(), []).append(row)
    return [np.array(rows) for rows in groups.values()]


def _short(values: Array) -> tuple[float, ...]:
    return tuple(np.round(values, 5).tolist())
