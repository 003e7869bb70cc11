"""Times the marking page in Chromium, on a large class whose answers are half marked.

python benchmarks/marking.py [HW] [--size 1000]
"""

import argparse
import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from marginkit.authoring.samples import filled_in, weaken_written
from marginkit.grading.grader import Grader
from marginkit.model import Course, Homework
from marginkit.records.folder import save_result
from marginkit.records.marks import Mark, add_marks, subject
from msgspec.structs import replace
from playwright.sync_api import sync_playwright

# Milliseconds from the key to the frame after the next answer is in the page.
NEXT = """async () => {
  const started = performance.now();
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  while (!document.querySelector(".answer")) await new Promise((done) => setTimeout(done));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - started;
}"""


def write_results(homework: Homework, out: Path, size: int) -> None:
    """Ten notebooks are graded. Each student has one's results, with written answers of their own."""
    results = []
    with Grader(homework, confine="if possible") as grader:
        for seed in range(10):
            weaken_written(notebook := filled_in(homework), homework, random.Random(seed))
            results.append(grader.grade({"sample.ipynb": json.dumps(notebook).encode()}))
    for n in range(size):
        result = results[n % len(results)]
        questions = [replace(q, answer=q.answer and f"{q.answer} So $x_{{{n}}}$.") for q in result.questions]
        save_result(out, result := replace(result, student=f"sample{n}", questions=questions))
        if n % 2:
            marks = [
                Mark(id=q.id, question=q.id, score=1, seen=subject(result, q)) for q in questions if q.written
            ]
            add_marks(out, result.student, marks)


def measure(homework: Homework, out: Path) -> None:
    started = time.perf_counter()
    command = [sys.executable, "-m", "marginkit", "review", str(out), "--no-browser"]
    with subprocess.Popen(command, cwd=homework.course.root, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            url = re.findall(r"http\S+", server.stdout.readline())[0]
            print(f"The command prints its address  {time.perf_counter() - started:.1f} s")
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                started = time.perf_counter()
                page.goto(url)
                page.locator(".answer").first.wait_for()
                print(f"The page shows the first answer {time.perf_counter() - started:.2f} s")
                times = []
                for _ in range(100):
                    page.keyboard.press("1")
                    page.wait_for_timeout(300)
                    times.append(page.evaluate(NEXT))
                usual, worst = statistics.median(times), max(times)
                print(f"The next answer                 {usual:.0f} ms, at most {worst:.0f}")
        finally:
            server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", metavar="HW", default="hw1")
    parser.add_argument("--size", type=int, default=1000)
    options = parser.parse_args()
    homework = Course.find().homework(options.name)
    with tempfile.TemporaryDirectory() as out:
        write_results(homework, Path(out), options.size)
        measure(homework, Path(out))


if __name__ == "__main__":
    main()
