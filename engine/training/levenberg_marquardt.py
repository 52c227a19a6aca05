"""Levenberg-Marquardt: damped Gauss-Newton steps on the squared error of all the rows.

It lowers Σ error² + Σ λ·φ², where λ comes from L2 or, with Bayesian regularisation, is α/β:
the precision α of each group of weights over the precision β of the noise, both inferred from
the data as in MacKay's evidence framework.

A network that stalls while its errors still show a pattern has neurons moved to where they are.
"""

import numpy as np

from ..arrays import Array, sample, standard_deviation, standardized
from ..data.dataset import Dataset
from ..models.editing import NetworkEditor
from ..models.function import Function
from ..models.linear import least_squares
from ..models.network import Network
from ..settings import TrainingSettings
from ..text import UserError
from .objective import Objective, row_weights
from .state import State

MAX_PARAMETERS = 1500
WORK = 2e9  # multiplications for one JᵀJ; beyond this it is taken from a sample of the rows
FACTORS = {"mse": 1.0, "half-mse": 0.5}  # the losses that it applies to, as shares of the MSE
FIRST_DAMPING, LEAST_DAMPING, MOST_DAMPING = 0.01, 1e-15, 1e8  # μ, for each row
TOLERANCE = 1e-8  # a step that gains a smaller share of the cost than this is the last
INFER_EVERY = 3  # steps
POOLING = 0.3  # weights' worth of pull from each group's α towards the common one
PRIOR_FACTOR = 1.5  # on α: the evidence takes a network for linear in θ, and so asks too little
STALL = 0.005  # a step that gains a smaller share of the cost than this has stalled
MOVE_EVERY = 15  # steps; a move is also given so many to prove itself
MOVE_GAIN = 0.9  # the share of the squared error under which it must get
MOVE_WORK = 1e8  # multiplications for one JᵀJ, beyond which a move would take too long
PATTERN = 0.15  # the correlation of neighbouring rows' errors that noise does not explain


def require_suitable(function: Function, training: TrainingSettings) -> None:
    if training.loss not in FACTORS:
        raise UserError(
            "Levenberg-Marquardt lowers a squared error, and the loss here is “{loss}”. "
            "Use the optimiser Adam, which works with any loss.",
            loss=training.loss,
        )
    if function.parameters > MAX_PARAMETERS:
        raise UserError(
            "Levenberg-Marquardt handles up to {limit:,} parameters, and this network has "
            "{count:,}. Use the optimiser Adam, or a smaller network.",
            limit=MAX_PARAMETERS,
            count=function.parameters,
        )


def first_penalty(inputs: int) -> float:
    """The λ from which Bayesian regularisation sets out, unless L2 gives one.

    A curve's finer turns are lost under a strong start; many inputs overfit under a weak one.
    """
    return 0.01 if inputs <= 2 else 1.0


class LevenbergMarquardt:
    """Its moments are [μ, β], and α laid out like θ."""

    def __init__(self, dataset: Dataset, objective: Objective, state: State) -> None:
        function, training = state.function, state.training
        require_suitable(function, training)
        self.steps = state.steps
        self.step = np.zeros_like(objective.theta)
        self.converged = False
        self._dataset, self._objective, self._training = dataset, objective, training
        self._function = function
        self._curvature = _Curvature(dataset, function, objective)
        self._preconditioner = self._curvature.preconditioner
        self._groups = function.penalty_groups()
        self._exact = function.is_linear and not training.bayesian
        self._errors = len(dataset.train) * function.outputs
        self._to_sum = self._errors / FACTORS[training.loss]  # from the loss to Σ error²
        self._ridge = training.l2 * self._to_sum / 2
        self._l2 = self._ridge * function.weight_mask() * self._preconditioner.unit**2
        self.moments = [moment.astype(np.float64) for moment in state.moments] or [
            np.array([FIRST_DAMPING, 1 / self._curvature.target_variance]),
            (self._ridge or first_penalty(function.inputs))
            * training.bayesian
            * (self._groups > 0),
        ]

    def update(self, x: Array, y: Array, epochs: float) -> float:
        """Move θ by one step, and return the loss from before it."""
        objective = self._objective
        gram = None if self._exact else self._curvature.gram()
        loss = objective.gradient(x, y)
        self.steps += 1
        if gram is None:
            solution = self._solve_linear()
            self.step[...], self.converged = objective.theta - solution, True
            objective.theta[...] = solution
        elif np.isfinite(loss):
            squares = loss * self._to_sum
            if self._training.bayesian and not self.steps % INFER_EVERY:
                self._infer(gram, squares)
            gain = self._descend(x, y, gram, squares)
            self.converged = gain < TOLERANCE and self._penalty_is_fresh
            if self.converged or (gain < STALL and not self.steps % MOVE_EVERY):
                self._move_neurons(x, y)
        return loss

    def _solve_linear(self) -> Array:
        dataset, encoding = self._dataset, self._dataset.encoding
        transforms = encoding.transform, encoding.target_scaling.apply
        x, y, weights = dataset.x, dataset.y, row_weights(dataset)
        return least_squares(x, y, self._ridge, dataset.train, transforms, weights).ravel()

    @property
    def _penalty(self) -> Array:
        """λ, laid out like θ."""
        (_, beta), alpha = self.moments
        return alpha / beta if self._training.bayesian else self._l2

    def _descend(self, x: Array, y: Array, gram: Array, squares: float) -> float:
        """Raise the damping until a step lowers the cost, then ease it by how well that went.
        Returns the share of the cost that was gained."""
        objective, curvature, scalars = self._objective, self._curvature, self.moments[0]
        theta, penalty = objective.theta.copy(), self._penalty
        held = objective.g == 0  # as on a bound: the others must not count on it moving
        gram[held] = gram[:, held] = 0
        phi = self._preconditioner.position(theta)
        cost = squares + penalty @ phi**2
        slope = self._preconditioner.gradient(objective.g) * (self._to_sum / 2) + penalty * phi
        diagonal, scale = gram.diagonal() + penalty, self._errors * curvature.target_variance
        mu, growth = scalars[0], 2.0
        while mu < MOST_DAMPING:
            np.fill_diagonal(gram, diagonal * (1 + 1e-14) + mu * scale)
            try:
                move = np.linalg.solve(gram, slope)
            except np.linalg.LinAlgError:  # no step, so more damping
                move = np.zeros_like(slope)
            self.step[...] = self._preconditioner.step(move)
            np.subtract(theta, self.step, objective.theta)
            gain = cost - objective.value(x, y) * self._to_sum - penalty @ (phi - move) ** 2
            if gain > 0 and move.any():
                rho = gain / (move @ (slope + mu * scale * move))  # the gain ratio
                scalars[0] = max(mu * max(1 / 3, 1 - (2 * rho - 1) ** 3), LEAST_DAMPING)
                return gain / cost
            mu, growth = mu * growth, 2 * growth
        objective.theta[...], self.step[...] = theta, 0
        return 0.0

    def _move_neurons(self, x: Array, y: Array) -> None:
        """Go on for some steps from moved neurons, and keep that only if it is clearly better."""
        network, theta = self._function, self._objective.theta
        if not isinstance(network, Network) or min(network.sizes[1:-1], default=0) < 4:
            return
        if len(x) * network.outputs * network.parameters**2 > MOVE_WORK:
            return
        some = sample(np.arange(len(x)), 500)
        errors = network.bind(theta, len(some)).forward(x[some]).T - y[some, : network.outputs]
        if (misfit := _misfit(x[some], errors)) is None:
            return
        random = np.random.default_rng([self._training.seed, self.steps])
        stalled, step, moments = theta.copy(), self.step.copy(), self.moments
        squares, cost = self._costs(x, y)
        for _ in range(3 if self.converged else 1):
            editor = NetworkEditor(network, stalled, x[some], random)
            editor.move_neurons(x[random.choice(some, random.integers(1, 4), p=misfit)])
            theta[...] = editor.theta
            # A faded neuron's penalty would hold the moved one down.
            alpha = np.minimum(moments[1], np.quantile(moments[1], 0.25))
            self.moments = [np.array([FIRST_DAMPING / 1000, moments[0][1]]), alpha]
            for _ in range(MOVE_EVERY):
                gram = self._curvature.gram()
                self._descend(x, y, gram, self._objective.gradient(x, y) * self._to_sum)
            new_squares, new_cost = self._costs(x, y)
            if new_squares < MOVE_GAIN * squares and new_cost < cost:
                self.step[...], self.converged = stalled + step - theta, False
                return
        theta[...], self.step[...], self.moments = stalled, step, moments

    def _costs(self, x: Array, y: Array) -> tuple[float, float]:
        """Σ error², without and with the penalty."""
        squares = self._objective.value(x, y) * self._to_sum
        phi = self._preconditioner.position(self._objective.theta)
        return squares, squares + self._penalty @ phi**2

    @property
    def _penalty_is_fresh(self) -> bool:
        return not self._training.bayesian or not self.steps % INFER_EVERY

    def _infer(self, gram: Array, squares: float) -> None:
        """Re-estimate α and β from γ, the number of parameters that the data pins down."""
        (scalars, alpha), groups, penalty = self.moments, self._groups, self._penalty
        posterior = gram + np.diag(penalty + 1e-13 * gram.diagonal())
        gamma = (1 - penalty * np.linalg.inv(posterior).diagonal()).clip(0, 1)
        phi = self._preconditioner.position(self._objective.theta)
        pinned, size = np.bincount(groups, gamma), np.bincount(groups, phi**2)
        usual = size[1:].sum() / max(pinned[1:].sum(), 1e-9)
        wanted = PRIOR_FACTOR * ((pinned + POOLING) / (size + POOLING * usual + 1e-12))[groups]
        noise = squares / max(self._errors - gamma.sum(), 1)
        scalars[1] = 1 / max(noise, 1e-12 * self._curvature.target_variance)
        # Early errors are mostly misfit, not noise: a penalty that rose at once would flatten all.
        alpha[...] = np.minimum(wanted, 2 * penalty * scalars[1])


def _misfit(x: Array, errors: Array) -> Array | None:
    """Each row's share of the error that its nearest neighbour has too. None if all is noise."""
    u = standardized(x).astype(np.float32)
    distances = np.square(u).sum(axis=1) - 2 * u @ u.T
    np.fill_diagonal(distances, np.inf)
    shared = (errors * errors[distances.argmin(axis=1)]).sum(axis=1)
    if not shared.sum() > PATTERN * np.square(errors).sum():
        return None
    return shared.clip(0) / shared.clip(0).sum()


class _Curvature:
    """JᵀJ along the preconditioned parameters φ, from as many rows as it can afford."""

    def __init__(self, dataset: Dataset, function: Function, objective: Objective) -> None:
        self._function, self._objective = function, objective
        x, y = dataset.scaled()
        affordable = WORK / function.outputs / (function.parameters + 100) ** 2
        rows = sample(np.arange(len(x)), int(max(affordable, function.parameters)))
        self._x, self._y, scaled = x[rows], y[rows], dataset.settings.scale
        self.preconditioner = function.preconditioner(self._x, self._y, scaled=scaled)
        self.target_variance = 1.0 if scaled else float(np.mean(standard_deviation(self._y) ** 2))
        weights = row_weights(dataset)
        self._roots = np.ones(len(rows)) if weights is None else weights[dataset.train[rows]] ** 0.5
        self._share = len(rows) / len(x)
        self._jacobian = np.empty(function.parameters * min(function.chunk, len(rows)))

    def gram(self) -> Array:
        size, unit = self._function.parameters, self.preconditioner.unit
        total = np.zeros((size, size))
        for through, x, roots in self._objective.chunks(self._x, self._roots):
            through.forward(x)
            j = self._jacobian[: size * len(x)].reshape(size, len(x))
            for output in np.eye(self._function.outputs):
                through.delta[...] = output[:, None] * roots
                through.jacobian(self.preconditioner.inputs(x), j)
                total += j @ j.T
        total *= unit / self._share
        total *= unit[:, None]
        return total
