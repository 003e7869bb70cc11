"""The self-check of an answer in a variable."""

import re

import numpy as np

from marginkit.authoring.notebook_tools.guards import expect


def check_form(name, form):
    """Only whether it can be graded. `form` is a kind of value, or a list of options."""
    expect(globals().get(name) is not None, f"{name} is not set. Give it a value, and run its cell.")
    value = globals()[name]
    if isinstance(form, list):
        parts = value if isinstance(value, list | tuple | set | np.ndarray) else [value]
        known, typed = (
            {option.strip(" ().").casefold() for option in form},
            [str(p).strip(" ().").casefold() for p in parts],
        )
        words = [w for text in typed for w in ([text] if text in known else re.findall(r"[^\s,]", text))]
        expect(words and set(words) <= known, f"{name} is {value!r}. Choose from {', '.join(form)}.")
    elif form in ("number", "numbers"):
        fits = np.asarray(value).dtype.kind in "biuf" and (form == "numbers" or np.size(value) == 1)
        expect(fits, f"{name} should be {'one number' if form == 'number' else form}, but it is {value!r}.")
    elif form != "anything":
        fits = isinstance(value, str) if form == "text" else type(value).__name__ == form
        expect(fits, f"{name} should be {form if form == 'text' else 'a ' + form}.")
