"""What the search hands over: an ordinary state, and the reason for it in words."""

import numpy as np

from ..arrays import Array, sample
from ..models.fitted import Estimate, Start
from ..models.intervals import Interval
from ..models.model import Model
from ..models.network import Network
from ..settings import TrainingSettings
from ..text import Message
from ..training.run import RunRecord
from ..training.state import State
from .problem import Problem
from .recipes import batch_size
from .trials import Judge, Trial

NUDGE = 0.05  # of the error: the most that one further update may move a prediction


def constant_run(problem: Problem, seed: int) -> RunRecord:
    matrix = np.zeros((problem.outputs, problem.inputs + 1))
    matrix[:, -1] = problem.blind
    model = problem.model(Network(problem.inputs, (), problem.outputs), matrix.ravel())
    state = State(model.function, _gentle(problem, model, 1.0, seed), model.theta)
    return RunRecord.starting(problem.dataset, state, Start("autofit"))


def run_of(problem: Problem, network: Network, theta: Array, errors: Array, seed: int) -> RunRecord:
    """`errors` are the standardised ones on checked rows, if there were any."""
    model = problem.model(network, theta)
    error, interval = 0.3, None
    if len(errors) and not problem.classes:
        error = float(np.sqrt(np.square(errors).mean()))
        interval = Interval.from_errors(errors * problem.encoding.target_scaling.spread)
    state = State(network, _gentle(problem, model, error, seed), model.theta)
    return RunRecord.starting(problem.dataset, state, Start("autofit"), Estimate(interval=interval))


def _gentle(problem: Problem, model: Model, error: float, seed: int) -> TrainingSettings:
    """Adam moves each parameter by about the rate, so a prediction by the rate times Σ|slope|."""
    x, _ = problem.dataset.scale(sample(problem.rows, 4))
    through, slopes = model.function.bind(model.theta, 1), []
    for row in x[:, None]:
        through.forward(row)
        through.delta[...] = 1
        through.backward(row)
        slopes.append(np.abs(through.g).sum())
    unit = np.divide(problem.encoding.target_scaling.spread, model.encoding.target_scaling.spread)
    rate = min(max(NUDGE * error * unit.min() / np.mean(slopes), 1e-30), 1e-3)
    size = batch_size(len(problem.rows))
    return TrainingSettings(
        loss="cross-entropy" if problem.classes else "mse",
        learning_rate=float(f"{rate:.1g}"),
        batch_size=size,
        epochs=min(max(2000 * size // len(problem.rows), 1), 100),
        seed=seed,
    )


def explain(judge: Judge, choice: Trial, network: Network, averaged: int) -> Message:
    problem = judge.problem
    networks = sum(bool(trial.recipe.widths) for trial in judge.trials)
    if choice.recipe.widths:
        verdict = _about_network(judge, choice, network, averaged)
    elif choice.loss < problem.negligible:
        verdict = Message("The linear model leaves no error, so no network is needed.")
    elif not networks:
        verdict = Message(
            "Chose the linear model, having too few rows or too little time to check a network."
        )
    elif problem.inputs == 1 and not problem.classes:
        verdict = Message("Chose a straight line: it is as good as any network that was tried.")
    else:
        verdict = Message("Chose the linear model: it is as good as any network that was tried.")
    if choice.loss >= problem.losses(np.broadcast_to(problem.blind, judge.y.shape), judge.y).mean():
        return Message(
            "{verdict} On unseen rows it did no better than a constant, so these inputs may say "
            "little about the target.",
            verdict=verdict,
        )
    used = len({column for recipe in choice.recipes for column in recipe.columns})
    if used == problem.inputs:
        return verdict
    return Message(
        "{verdict} It uses {used:,} of the {inputs:,} inputs, since the others did not help.",
        verdict=verdict,
        used=used,
        inputs=problem.inputs,
    )


def _about_network(judge: Judge, choice: Trial, network: Network, averaged: int) -> Message:
    linear = min(trial.loss for trial in judge.trials if not trial.recipe.widths)
    ratio = (choice.loss / linear) ** (1 if judge.problem.classes else 0.5)
    layers = ", ".join(f"{layer.size} {layer.activation}" for layer in network.layers)
    chosen = (
        Message("Chose a network ({layers}) merged from {count}.", layers=layers, count=averaged)
        if averaged > 1
        else Message("Chose a network ({layers}).", layers=layers)
    )
    return Message(
        "{chosen} In cross-validation its error was {gain:.0%} below the linear model's.",
        chosen=chosen,
        gain=min(max(1 - ratio, 0.01), 0.99),
    )
