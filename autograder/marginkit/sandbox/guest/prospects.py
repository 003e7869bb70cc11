"""What, besides their own code, may be why some functions failed. The grader decides what to do about it."""

from marginkit.sandbox.guest.outline import Outline, read_by
from marginkit.sandbox.guest.program import Program
from marginkit.sandbox.protocol import Prospects


def assess(program: Program, asked: list[str], self_check: str) -> Prospects:
    outline, names = program.outline, sorted(read_by(asked))
    basis = outline.basis(names)
    unfinished = [
        f"{step.filename}, line {step.statement.line}, did not finish in the grader: {how[:500]}."
        for step, how in program.unfinished.items()
        # A handed-out demonstration that no answer needs is often slow just because an answer is wrong.
        if step in program.planned and outline.may_change(step, basis)
    ]
    # Such a command can reach an answer through any file, which the names do not show.
    unfinished += [
        f"{step.filename}, line {step.statement.line}, has a shell command, which the grader does not run."
        for step in program.commands
        if outline.reads_outside(basis) or outline.may_change(step, basis)
    ]
    return Prospects(
        moments=outline.moments(names, self_check, program.planned),
        inexact=not outline.is_exact(basis),
        interrupted=program.interrupted,
        unfinished=unfinished[:3],
        reordered=[name for name in names if _is_reordered(outline, name)],
        hint=next(filter(None, (_hint(outline, name) for name in names)), ""),
    )


def _is_reordered(outline: Outline, name: str) -> bool:
    steps = outline.definitions(name)
    latest = max(reversed(steps), key=lambda step: step.cell.execution_count or 0, default=None)
    return latest is not None and latest.statement.text != steps[-1].statement.text


def _hint(outline: Outline, name: str) -> str:
    """For code that was written, but in a place where it cannot run as part of the function."""
    written = outline.writers[name]
    if not (last := next((s for s in reversed(written) if s.statement.text.startswith(("def ", "@"))), None)):
        return ""
    if last.statement.from_placeholder[1:]:
        line = last.statement.from_placeholder[0].lineno
        return (
            f"Your code for {name} is below `raise NotImplementedError()`, so it never runs. "
            f"Delete that line ({last.filename}, line {line})."
        )
    below = [step for step in outline.steps[last.index + 1 :] if step.cell is not last.cell]
    for step in (step for step in below if step.cell is below[0].cell):
        if "'return' outside function" in str(step.statement.error):
            return (
                f"{step.filename} seems to hold the rest of {name}. A function cannot go on in another cell: "
                f"move those lines into {last.filename}."
            )
    return ""
