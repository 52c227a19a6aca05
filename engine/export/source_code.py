"""What the Python module and the C source have in common."""

import numpy as np

from ..limits import require_memory
from ..models.fitted import FittedModel
from ..models.model import activation_ids
from ..models.network import as_network
from ..text import Message
from .facts import check_points, features_of, output_extents, require_size, trained_weights
from .spellings import identifier, spellings_in
from .templating import fill_in

MAX_PARAMETERS = 4_000_000  # about 90 MB of source


def source_code(template: str, result: FittedModel) -> str:
    model, encoding = result.model, result.model.encoding
    require_size(model.function.parameters, MAX_PARAMETERS)
    require_memory(100 * model.function.parameters, Message("Writing this model"))
    x = check_points(encoding)
    y = model.predict(x)
    layers = zip(trained_weights(model), map(identifier, activation_ids(model)), strict=True)
    return fill_in(
        template,
        origin=result.summary.origin,
        margins=result.summary.margins,
        encoding=encoding,
        sizes=as_network(model.function).sizes,
        features=features_of(encoding),
        outputs=model.encoding.output_names,
        layers=[(w, b, activation) for (w, b), activation in layers],
        spellings=spellings_in(model),
        check_inputs=x,
        check_outputs=y,
        tolerance=f"{np.max(1e-9 * output_extents(encoding) + 1e-15 * np.abs(y)):.1e}",
    )
