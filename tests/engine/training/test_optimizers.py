"""Each optimiser, step for step, against PyTorch's own on PyTorch's own gradients."""

import numpy as np
import pytest

from engine.training.optimizers import OPTIMIZERS
from tests.made import dataset_of, run_of, table_of

torch = pytest.importorskip("torch")

REFERENCES = {
    "sgd": (torch.optim.SGD, {}),
    "momentum": (torch.optim.SGD, {"momentum": 0.9}),
    "rmsprop": (torch.optim.RMSprop, {}),
    "adam": (torch.optim.Adam, {}),
    "adamw": (torch.optim.AdamW, {}),
}


@pytest.mark.parametrize(("l2", "l1"), [(0, 0), (0.05, 0), (0.05, 0.02)])
@pytest.mark.parametrize("key", [k for k, one in OPTIMIZERS.items() if not one.second_order])
def test_step_for_step(key, l2, l1):
    a, b = np.random.default_rng(0).normal(size=(2, 23))
    dataset = dataset_of(table_of(a=a, b=b, y=a * b), scale=False, validation=0)
    run = run_of(dataset, "5:tanh", optimizer=key, batch_size=10, l2=l2, l1=l1)
    matrices = run.state.function.matrices(run.state.theta)
    w = [torch.tensor(m[:, :-1], requires_grad=True) for m in matrices]
    c = [torch.tensor(m[:, -1], requires_grad=True) for m in matrices]
    kind, options = REFERENCES[key]
    groups = [{"params": w, "weight_decay": l2}, {"params": c, "weight_decay": 0}]
    reference = kind(groups, lr=0.01, **options)
    sizes = []
    for _ in range(30):
        rows = run.trainer.next_batch()
        x, y = torch.tensor(dataset.x[rows]), torch.tensor(dataset.y[rows])
        reference.zero_grad()
        loss = torch.nn.functional.mse_loss(torch.tanh(x @ w[0].T + c[0]) @ w[1].T + c[1], y)
        (loss + l1 * sum(one.abs().sum() for one in w)).backward()
        reference.step()
        run.train(1)
        theirs = [
            torch.column_stack(pair).detach().numpy().ravel() for pair in zip(w, c, strict=True)
        ]
        assert run.state.theta == pytest.approx(np.concatenate(theirs), rel=1e-9, abs=1e-12)
        sizes.append(len(rows))
    assert sizes[:4] == [10, 10, 3, 10]
