import numpy as np
import pytest

from engine.text import UserError
from engine.training.losses import typed_loss


@pytest.mark.parametrize("text", ["y_pred - 2*y_true", "prediction - 2*y_true", "y_pred - 2*label"])
def test_a_typed_loss_knows_both_pairs_of_names(text):
    assert typed_loss(text)(label=np.array([1.0]), prediction=np.array([7.0])) == [5]


def test_an_unknown_name_is_told_all_four():
    with pytest.raises(UserError, match="label, prediction, y_true, y_pred"):
        typed_loss("y - y_hat")
