"""Each activation as an expression of z, in each language that a model is written in."""

from dataclasses import dataclass

from ..models.model import Model
from ..models.network import as_network


@dataclass(frozen=True)
class Spelling:
    numpy: str  # the ONNX graph is built from this too
    c: str
    excel: str  # z is the only small letter
    text: str
    latex: str
    torch: str  # a module


SPELLINGS = {
    "sigmoid": Spelling(
        numpy="0.5 + 0.5 * np.tanh(z / 2)",  # 1 / (1 + e⁻ᶻ) would overflow
        c="0.5 + 0.5 * tanh(z / 2)",
        excel="0.5+0.5*TANH(z/2)",
        text="1/2 + tanh(z/2)/2",
        latex=r"\frac{1}{1 + e^{-z}}",
        torch="nn.Sigmoid()",
    ),
    "hard-sigmoid": Spelling(
        numpy="np.clip(z / 6 + 0.5, 0, 1)",
        c="fmin(1, fmax(0, z / 6 + 0.5))",
        excel="MIN(1,MAX(0,z/6+0.5))",
        text="min(1, max(0, z/6 + 1/2))",
        latex=r"\min(1, \max(0, z/6 + 1/2))",
        torch="nn.Hardsigmoid()",
    ),
    "relu": Spelling(
        numpy="np.maximum(z, 0)",
        c="z < 0 ? 0 : z",
        excel="MAX(0,z)",
        text="max(0, z)",
        latex=r"\max(0, z)",
        torch="nn.ReLU()",
    ),
    "leaky-relu": Spelling(
        numpy="np.maximum(z, 0.01 * z)",
        c="z < 0 ? 0.01 * z : z",
        excel="MAX(0.01*z,z)",
        text="max(0.01*z, z)",
        latex=r"\max(0.01\,z, z)",
        torch="nn.LeakyReLU(0.01)",
    ),
    "tanh": Spelling(
        numpy="np.tanh(z)",
        c="tanh(z)",
        excel="TANH(z)",
        text="tanh(z)",
        latex=r"\tanh z",
        torch="nn.Tanh()",
    ),
    "gelu": Spelling(
        numpy="z / 2 * (1 + np.tanh(0.7978845608028654 * (z + 0.044715 * z**3)))",
        c="z / 2 * (1 + tanh(0.7978845608028654 * (z + 0.044715 * z * z * z)))",
        excel="z/2*(1+TANH(SQRT(2/PI())*(z+0.044715*z^3)))",
        text="z/2 * (1 + tanh(sqrt(2/pi) * (z + 0.044715*z*z*z)))",
        latex=r"\frac{z}{2} \left(1 + \tanh\left(\sqrt{2/\pi}\,(z + 0.044715\,z^3)\right)\right)",
        torch='nn.GELU(approximate="tanh")',
    ),
    "softplus": Spelling(
        numpy="np.maximum(z, 0) + np.log(1 + np.exp(-np.abs(z)))",
        c="fmax(z, 0) + log1p(exp(-fabs(z)))",
        excel="MAX(0,z)+LN(1+EXP(-ABS(z)))",
        text="max(0, z) + log(1 + exp(-abs(z)))",
        latex=r"\ln(1 + e^z)",
        torch="nn.Softplus(threshold=40)",
    ),
    "sine": Spelling(
        numpy="np.sin(z)",
        c="sin(z)",
        excel="SIN(z)",
        text="sin(z)",
        latex=r"\sin z",
        torch="Sine()",
    ),
    "identity": Spelling(numpy="z", c="z", excel="z", text="z", latex="z", torch="nn.Identity()"),
}


def identifier(activation: str) -> str:
    return activation.replace("-", "_")


def spellings_in(model: Model) -> dict[str, Spelling]:
    """Those that the hidden layers use, by the name of a function for each."""
    return {
        identifier(one.activation): SPELLINGS[one.activation]
        for one in as_network(model.function).layers
    }
