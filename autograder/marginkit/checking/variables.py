"""Answers that students put in a variable. A self-check tests their form alone, so it gives nothing away."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from marginkit.checking.comparing import ATOL, RTOL, Mismatch, compare
from marginkit.checking.mistakes import Failure, Mistake, fail
from marginkit.checking.values import array, recognise, show
from marginkit.sandbox.frames import is_labelled


@dataclass(frozen=True, eq=False)
class Value:
    """`Value("root_entropy", "The entropy is in bits.", right=0.971, atol=0.001, wrong={NATS: 0.673})`"""

    variable: str
    title: str
    _: KW_ONLY
    right: Any
    wrong: Mapping[Any, Any] = field(default_factory=dict)  # by mistake, the value that it gives
    rtol: float = RTOL
    atol: float = ATOL
    question: str = ""  # needed only if several questions use the variable
    weight: float = 1

    @property
    def form(self) -> Any:
        """What the notebook's `check_form` takes."""
        if is_labelled(self.right):
            return type(self.right).__name__
        if np.asarray(self.right).dtype.kind in "biuf":
            return "numbers" if np.ndim(self.right) else "number"
        return "text" if isinstance(self.right, str) else "anything"

    def judge(self, got: Any, form_only: bool) -> None:
        if got is None:
            fail(f"{self.variable} is None. Give it a value.")
        if self.form in ("number", "numbers"):
            array(got, self.variable, () if self.form == "number" else None, finite=False)
        elif self.form not in ("anything", "text" if isinstance(got, str) else type(got).__name__):
            fail(f"{self.variable} should be {'text' if self.form == 'text' else f'a {self.form}'}.")
        if not form_only and (failure := self._difference(got, self.right)):
            mistake = recognise(got, self.wrong, same=lambda got, form: not self._difference(got, form))
            named = Failure(
                failure.message.replace("Here ", "").replace("the result", self.variable), mistake
            )
            named.kept = mistake.keeps if mistake and isinstance(failure, Mismatch) else 0
            raise named

    def _difference(self, got: Any, wanted: Any) -> Failure | None:
        try:
            compare(got, wanted, self.rtol, self.atol)
        except Failure as failure:
            return failure
        return None


@dataclass(frozen=True, eq=False)
class Choice(Value):
    """`Choice("cure", "Pruning reduces variance.", options="ABC", right="B", wrong={"A": DEEPER})`

    With a list as `right`, students choose all that apply. A wrong choice keeps no points.
    """

    options: Sequence[str | int] = field(kw_only=True)

    def __post_init__(self) -> None:
        if any(self._chosen(choice) is None for choice in (self.right, *self.wrong)):
            raise ValueError(f"For {self.variable}, `right` and `wrong` must be among the options.")

    @property
    def form(self) -> Any:
        return [str(option) for option in self.options]

    def _chosen(self, value: Any) -> set[str] | None:
        """Case, brackets and a full stop do not matter. The notebook's `check_form` agrees."""
        parts = value if isinstance(value, list | tuple | np.ndarray) else [value]
        known = {option.strip(" ().").casefold(): option for option in self.form}
        typed = [str(part).strip(" ().").casefold() for part in parts]
        words = [w for text in typed for w in ([text] if text in known else re.findall(r"[^\s,]", text))]
        return {known[word] for word in words} if words and set(words) <= set(known) else None

    def judge(self, got: Any, form_only: bool) -> None:
        if (chosen := self._chosen(got)) is None:
            fail(f"{self.variable} is {show(got)}. Choose from {', '.join(self.form)}.")
        if not form_only and chosen != (right := self._chosen(self.right) or set()):
            mistake: Mistake | None = next(
                (m for c, m in self.wrong.items() if self._chosen(c) == chosen), None
            )
            fail(f"You chose {', '.join(sorted(chosen))}. The answer is {', '.join(sorted(right))}.", mistake)
