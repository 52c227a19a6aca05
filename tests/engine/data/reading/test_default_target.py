"""The default target is what was measured, not when or how well."""

import pytest

from engine.data.reading import read
from engine.data.roles import suggest_data, target_is_guess


@pytest.mark.parametrize(
    ("names", "target", "is_guess"),
    [
        ("length,mass,year", "mass", True),
        ("month,level,ndays,sdev,unc", "level", True),
        ("length,mass,sex,year", "mass", True),
        ("month,level,detrended,level_smoothed,sdev", "level", True),
        ("dose,response,sd", "response", True),
        ("t,signal,signal_err,replicate", "signal", True),
        ("a,b,check_time", "check_time", True),
        ("step size,error", "error", False),
        ("a,target,b", "target", False),
    ],
)
def test_the_default_target(names, target, is_guess):
    rows = [",".join([f"{i * i}.5"] * len(names.split(","))) for i in range(9)]
    table = read("\n".join([names, *rows])).table
    assert table.columns[suggest_data(table).targets[0]].name == target
    assert target_is_guess(table) == is_guess
