"""Seconds per update for FitScope and each peer, on one network, in float32, at its best."""

import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.common import made_table, seconds, train_unwatched
from engine.api.options import prepare_table
from engine.data.dataset import Dataset

THREADS = (1, 2)


@dataclass
class Case:
    sizes: tuple[int, ...]
    batch: int
    activation: str = "relu"
    loss: str = "mse"
    optimizer: str = "adam"
    batches: int = 64  # in an epoch
    budget: float = 0.3  # seconds for one trial

    @property
    def name(self) -> str:
        return f"{'-'.join(map(str, self.sizes))}, {self.batch if self.batches > 1 else 'full'}"

    @cached_property
    def dataset(self) -> Dataset:
        classes = self.sizes[-1] * (self.loss == "cross-entropy")
        table = made_table(self.batch * self.batches, self.sizes[0], classes)
        return prepare_table(table, validation=0)

    @property
    def arrays(self) -> tuple[np.ndarray, np.ndarray]:
        x, y = self.dataset.scaled(np.float32)
        return x[:, :-1].copy(), y.argmax(axis=1) if self.loss == "cross-entropy" else y

    def per_update(self, train: Callable[[int], object]) -> float:
        """`train` makes so many epochs. One is a warm-up, and sets the length of the trials."""
        train(1)
        epochs = max(1, round(self.budget / seconds(lambda: train(1), 1)))
        return seconds(lambda: train(epochs)) / (epochs * self.batches)


def fitscope(case: Case) -> float:
    """The whole of `fitscope train`: shuffling, history and checkpoints included."""
    layers = ",".join(f"{size}:{case.activation}" for size in case.sizes[1:-1]) or "none"
    options = {"loss": case.loss, "optimizer": case.optimizer, "batch_size": case.batch}

    def run(epochs: int) -> float:
        updates, spent = train_unwatched(
            case.dataset, layers, epochs=epochs, learning_rate=1e-3, **options
        )
        return spent / updates

    epochs = max(1, round(2 * case.budget / (run(2) * case.batches)))
    return min(run(epochs) for _ in range(3))


def scikit_learn(case: Case) -> float | None:
    """By `fit`, which is far quicker than calling `partial_fit` for each batch."""
    from sklearn.neural_network import MLPClassifier, MLPRegressor

    activation = {"relu": "relu", "tanh": "tanh", "sigmoid": "logistic", "identity": "identity"}
    kind = {"mse": MLPRegressor, "half-mse": MLPRegressor, "cross-entropy": MLPClassifier}
    solver = {"adam": "adam", "sgd": "sgd", "momentum": "sgd"}
    if not (case.activation in activation and case.loss in kind and case.optimizer in solver):
        return None
    x, y = case.arrays

    def train(epochs: int) -> None:
        model = kind[case.loss](
            hidden_layer_sizes=case.sizes[1:-1],
            activation=activation[case.activation],
            solver=solver[case.optimizer],
            momentum=0.9 * (case.optimizer == "momentum"),
            nesterovs_momentum=False,
            batch_size=case.batch,
            alpha=0,
            max_iter=epochs,
            n_iter_no_change=10**9,
        )
        with warnings.catch_warnings(action="ignore"):
            model.fit(x, y.ravel())

    times = []
    for threads in THREADS:
        with threadpool_limits(threads):
            times.append(case.per_update(train))
    return min(times)


def pytorch(case: Case) -> float:
    """Fused optimisers and sliced tensors, with no DataLoader."""
    import torch
    from torch import nn, optim
    from torch.nn import functional as f

    activation = {
        "sigmoid": torch.sigmoid,
        "hard-sigmoid": f.hardsigmoid,
        "relu": torch.relu,
        "leaky-relu": f.leaky_relu,
        "tanh": torch.tanh,
        "gelu": f.gelu,
        "softplus": f.softplus,
        "sine": torch.sin,
        "identity": lambda z: z,
    }[case.activation]
    criterion = {"mae": f.l1_loss, "huber": f.huber_loss, "cross-entropy": f.cross_entropy}.get(
        case.loss, f.mse_loss
    )
    layers = nn.ModuleList(nn.Linear(a, b) for a, b in pairwise(case.sizes))
    *hidden, last = layers
    kind, options = {
        "sgd": (optim.SGD, {"fused": True}),
        "momentum": (optim.SGD, {"fused": True, "momentum": 0.9}),
        "rmsprop": (optim.RMSprop, {"foreach": True}),
        "adam": (optim.Adam, {"fused": True}),
        "adamw": (optim.AdamW, {"fused": True}),
    }[case.optimizer]
    optimizer = kind(layers.parameters(), lr=1e-3, **options)
    x, y = map(torch.from_numpy, case.arrays)

    def train(epochs: int) -> None:
        for _ in range(epochs):
            order = torch.randperm(len(x)) if case.batches > 1 else slice(None)
            for a, label in zip(
                x[order].split(case.batch), y[order].split(case.batch), strict=True
            ):
                for layer in hidden:
                    a = activation(layer(a))
                loss = criterion(last(a), label)
                optimizer.zero_grad()
                loss.backward()
                optimizer.step()
                loss.item()

    times = []
    for threads in THREADS:
        torch.set_num_threads(threads)
        times.append(case.per_update(train))
    time.sleep(0.2)  # its threads spin for a while, and would slow whoever is next
    return min(times)


def jax_times(case: Case) -> tuple[float, float]:
    """Compiled per batch, and as one scan per epoch. Adam and ReLU only."""
    import jax
    import jax.numpy as jnp

    random = np.random.default_rng(0)
    theta = [
        (jnp.asarray(random.normal(0, a**-0.5, (a, b)), "f4"), jnp.zeros(b))
        for a, b in pairwise(case.sizes)
    ]

    def loss(theta: list, a: jax.Array, label: jax.Array) -> jax.Array:
        for w, b in theta[:-1]:
            a = jax.nn.relu(a @ w + b)
        return jnp.mean((a @ theta[-1][0] + theta[-1][1] - label) ** 2)

    def update(state: tuple, batch: tuple) -> tuple:
        theta, m, v, t = state
        value, g = jax.value_and_grad(loss)(theta, *batch)
        m = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, m, g)
        v = jax.tree.map(lambda v, g: 0.999 * v + 0.001 * g * g, v, g)
        rate = 1e-3 * jnp.sqrt(1 - 0.999**t) / (1 - 0.9**t)
        theta = jax.tree.map(lambda p, m, v: p - rate * m / (jnp.sqrt(v) + 1e-8), theta, m, v)
        return (theta, m, v, t + 1), value

    step = jax.jit(update, donate_argnums=0)
    scan = jax.jit(lambda state, batches: jax.lax.scan(update, state, batches), donate_argnums=0)
    state = theta, *(jax.tree.map(jnp.zeros_like, theta) for _ in "mv"), jnp.ones(())
    x, y = case.arrays

    def train(epochs: int, *, scanning: bool) -> None:
        nonlocal state
        for _ in range(epochs):
            order = random.permutation(len(x)).reshape(case.batches, case.batch)
            if scanning:
                state, values = scan(state, (x[order], y[order]))
                values.block_until_ready()
            for batch in () if scanning else zip(x[order], y[order], strict=True):
                state, value = step(state, batch)
                float(value)

    watched, scanned = (case.per_update(lambda n, s=s: train(n, scanning=s)) for s in (False, True))
    return watched, scanned


def products(case: Case) -> float:
    """The matrix products of one update, and nothing else."""
    pairs = []
    for i, (a, b) in enumerate(pairwise(case.sizes)):
        w, below, above = (np.ones(s, "f4") for s in ((b, a), (a, case.batch), (b, case.batch)))
        pairs += [(w, below), (above, below.T)] + [(w.T, above)] * (i > 0)
    calls = [(left.dot, right, left @ right) for left, right in pairs]

    def train(epochs: int) -> None:
        for _ in range(epochs * case.batches):
            for dot, right, out in calls:
                dot(right, out)

    times = []
    for threads in THREADS:
        with threadpool_limits(threads):
            times.append(case.per_update(train))
    return min(times)
