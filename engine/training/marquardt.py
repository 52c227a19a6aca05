"""Levenberg-Marquardt: damped Gauss-Newton steps on the squared error of all the rows.

It lowers Σ error² + Σ λ·φ², where λ comes from L2 or, with Bayesian regularisation, is α/β:
the precision α of each group of weights over the precision β of the noise, both inferred from
the data as in MacKay's evidence framework.
"""

import numpy as np

from ..arrays import Array
from ..data.dataset import Dataset
from ..network.network import Network
from ..settings import Training
from ..text import UserError
from .curvature import Curvature
from .least_squares import least_squares
from .objective import Objective
from .state import State

MAX_PARAMETERS = 1500
FACTORS = {"mse": 1.0, "half-mse": 0.5}  # the losses that it applies to, as shares of the MSE
FIRST_DAMPING, LEAST_DAMPING, MOST_DAMPING = 0.01, 1e-15, 1e8  # μ, for each row
SETTLED = 1e-8  # a step that gains a smaller share of the cost than this is the last
INFER_EVERY = 3  # steps
POOLING = 0.3  # weights' worth of pull from each group's α towards the common one
CAUTION = 1.5  # on α, since the evidence takes a network for linear in θ and so asks too little


def require_suitable(network: Network, training: Training) -> None:
    if training.loss not in FACTORS:
        raise UserError(
            "Levenberg-Marquardt lowers a squared error, and the loss here is “{loss}”. "
            "Use the optimiser Adam, which works with any loss.",
            loss=training.loss,
        )
    if network.parameters > MAX_PARAMETERS:
        raise UserError(
            "Levenberg-Marquardt handles up to {limit:,} parameters, and this network has "
            "{count:,}. Use the optimiser Adam, or a smaller network.",
            limit=MAX_PARAMETERS,
            count=network.parameters,
        )


def first_penalty(inputs: int) -> float:
    """The λ from which Bayesian regularisation sets out, unless L2 gives one.

    A curve's finer turns are lost under a strong start; many inputs overfit under a weak one.
    """
    return 0.01 if inputs <= 2 else 1.0


class Marquardt:
    """Its moments are [μ, β], and α laid out like θ."""

    def __init__(self, dataset: Dataset, objective: Objective, state: State) -> None:
        network, training = state.network, state.training
        require_suitable(network, training)
        self.steps = state.steps
        self.step = np.zeros_like(objective.theta)
        self.converged = False
        self._dataset, self._objective, self._training = dataset, objective, training
        self._curvature = Curvature(dataset, network, objective)
        self._groups = _groups(network)
        self._exact = not network.layers and not training.bayesian
        self._errors = len(dataset.train) * network.outputs
        self._to_sum = self._errors / FACTORS[training.loss]  # from the loss to Σ error²
        self._ridge = training.l2 * self._to_sum / 2
        self._l2 = self._ridge * network.weight_mask() * self._curvature.unit**2
        self.moments = [moment.astype(np.float64) for moment in state.moments] or [
            np.array([FIRST_DAMPING, 1 / self._curvature.target_variance]),
            (self._ridge or first_penalty(network.inputs)) * training.bayesian * (self._groups > 0),
        ]

    def update(self, x: Array, y: Array, epochs: float) -> float:
        """Move θ by one step, and return the loss from before it."""
        objective = self._objective
        gram = None if self._exact else self._curvature.gram()
        loss = objective.gradient(x, y)
        self.steps += 1
        if gram is None:
            solution = least_squares(self._dataset, self._ridge)
            self.step[...], self.converged = objective.theta - solution, True
            objective.theta[...] = solution
        elif np.isfinite(loss):
            squares = loss * self._to_sum
            if self._training.bayesian and not self.steps % INFER_EVERY:
                self._infer(gram, squares)
            self._descend(x, y, gram, squares)
        return loss

    @property
    def _penalty(self) -> Array:
        """λ, laid out like θ."""
        (_, beta), alpha = self.moments
        return alpha / beta if self._training.bayesian else self._l2

    def _descend(self, x: Array, y: Array, gram: Array, squares: float) -> None:
        """Raise the damping until a step lowers the cost, then ease it by how well that went."""
        objective, curvature, scalars = self._objective, self._curvature, self.moments[0]
        theta, penalty = objective.theta.copy(), self._penalty
        phi = curvature.position(theta)
        cost = squares + penalty @ phi**2
        slope = curvature.slope(objective.g) * (self._to_sum / 2) + penalty * phi
        diagonal, scale = gram.diagonal() + penalty, self._errors * curvature.target_variance
        mu, growth = scalars[0], 2.0
        while mu < MOST_DAMPING:
            np.fill_diagonal(gram, diagonal * (1 + 1e-14) + mu * scale)
            move = np.linalg.solve(gram, slope)
            self.step[...] = curvature.step(move)
            np.subtract(theta, self.step, objective.theta)
            gain = cost - objective.value(x, y) * self._to_sum - penalty @ (phi - move) ** 2
            if gain > 0:
                rho = gain / (move @ (slope + mu * scale * move))  # won, over what was promised
                scalars[0] = max(mu * max(1 / 3, 1 - (2 * rho - 1) ** 3), LEAST_DAMPING)
                self.converged = gain < SETTLED * cost and self._penalty_is_fresh
                return
            mu, growth = mu * growth, 2 * growth
        objective.theta[...], self.step[...] = theta, 0
        self.converged = self._penalty_is_fresh

    @property
    def _penalty_is_fresh(self) -> bool:
        return not self._training.bayesian or not self.steps % INFER_EVERY

    def _infer(self, gram: Array, squares: float) -> None:
        """Re-estimate α and β from γ, the number of parameters that the data pins down."""
        (scalars, alpha), groups, penalty = self.moments, self._groups, self._penalty
        posterior = gram + np.diag(penalty + 1e-13 * gram.diagonal())
        gamma = (1 - penalty * np.linalg.inv(posterior).diagonal()).clip(0, 1)
        phi = self._curvature.position(self._objective.theta)
        pinned, size = np.bincount(groups, gamma), np.bincount(groups, phi**2)
        usual = size[1:].sum() / max(pinned[1:].sum(), 1e-9)
        wanted = CAUTION * ((pinned + POOLING) / (size + POOLING * usual + 1e-12))[groups]
        noise = squares / max(self._errors - gamma.sum(), 1)
        scalars[1] = 1 / max(noise, 1e-12 * self._curvature.target_variance)
        # Early errors are mostly misfit, not noise: a penalty that rose at once would flatten all.
        alpha[...] = np.minimum(wanted, 2 * penalty * scalars[1])


def _groups(network: Network) -> Array:
    """Laid out like θ: which parameters share an α. The outputs' biases, group 0, have none.

    Each input and each neuron has its own, so that one that does not matter fades away.
    """
    groups = np.zeros(network.parameters, int)
    first, *later = network.matrices(groups)
    first[...] = 1 + np.arange(network.inputs + 1)
    for matrix in later:
        matrix[...] = groups.max() + 1 + np.arange(matrix.shape[1])
    network.matrices(groups)[-1][:, -1] = 0
    return groups
