"""All that a check imports, but for drawings."""

from marginkit.checking.code import generator, swapped
from marginkit.checking.comparing import compare
from marginkit.checking.contract import Contract, Dimension, Flag, Symptom
from marginkit.checking.data import data_file
from marginkit.checking.mistakes import (
    CHANGES_ARGUMENTS,
    MAIN_IDEA,
    NOTHING,
    SLIP,
    Failure,
    Mistake,
    expect,
    fail,
)
from marginkit.checking.values import Array, array, close, number, parts, recognise, show
from marginkit.checking.variables import Choice, Value
