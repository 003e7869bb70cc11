"""Serves nbgrader's formgrader for a graded class, and stores each mark as it is entered."""

import logging
import secrets
import signal
import threading
import webbrowser
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyter_server.serverapp import ServerApp
from nbgrader.server_extensions.formgrader import apihandlers
from nbgrader.server_extensions.formgrader.formgrader import FormgradeExtension
from tornado import httpserver, netutil, web
from traitlets.config import Config

from marginkit.integrations.formgrader.gradebook import ClassBook
from marginkit.model import Course, KitError
from marginkit.records.folder import load_results
from marginkit.records.owner import only_one, require_owner
from marginkit.records.roll import Roll
from marginkit.views.class_files import write_class


class _Server(ServerApp):
    """Jupyter's login and nothing else: no kernels, no files, and none of the user's settings."""

    default_services = ("auth", "security")  # type: ignore[assignment]

    def load_config_file(self, *args: Any, **kwargs: Any) -> None:
        pass

    def init_signal(self) -> None:
        pass


class _Formgrader(FormgradeExtension):
    """Ignores nbgrader's settings files, which would point it at the course's own gradebook."""

    def load_config_file(self, **kwargs: Any) -> None:
        pass

    def load_config(self) -> Config:
        return self.config


def _recording_handlers(record: Callable[[Any], None]) -> list[Any]:
    """Formgrader's three ways to change a mark. Each stores it before the browser hears back."""

    class Grade(apihandlers.GradeHandler):
        def put(self, id: str) -> None:
            super().put(id)
            record(self.gradebook.find_grade_by_id(id))

    class Comment(apihandlers.CommentHandler):
        def put(self, id: str) -> None:
            super().put(id)
            record(self.gradebook.find_comment_by_id(id))

    class Flag(apihandlers.FlagSubmissionHandler):
        def post(self, id: str) -> None:
            super().post(id)
            record(self.gradebook.find_submission_notebook_by_id(id))

    return [
        (r"/formgrader/api/grade/([^/]+)", Grade),
        (r"/formgrader/api/comment/([^/]+)", Comment),
        (r"/formgrader/api/submitted_notebook/([^/]+)/flag", Flag),
    ]


def serve(out: Path, course: Course, port: int | None = None, open_browser: bool = True) -> None:
    """Runs until Ctrl-C."""
    out = out.resolve()
    if (first := next(load_results(out), None)) is None:
        raise KitError(f"{out} holds no results. Run `marginkit grade` first.")
    homework = course.homework(first.homework)
    require_owner(out, homework)
    with only_one("review", out):
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt), ThreadPoolExecutor(1) as writer:
            _run(ClassBook(out, homework), writer, port, open_browser)
        write_class(Roll(out))


def _run(book: ClassBook, writer: ThreadPoolExecutor, port: int | None, open_browser: bool) -> None:
    waiting: list[Future[None]] = []

    def refresh() -> None:
        try:
            write_class(Roll(book.out))
        except (OSError, KitError) as error:  # such as grades.csv being open in Excel
            print(f"The marks are stored, but the class's files could not be updated: {error}", flush=True)

    def record(entry: Any) -> None:
        book.record(entry)
        # A large class takes seconds to rewrite, so marks entered meanwhile share one more pass.
        if not waiting or waiting[0].running() or waiting[0].done():
            waiting[:] = [writer.submit(refresh)]

    token, name = secrets.token_hex(24), book.homework.name
    page = f"/formgrader/gradebook/{name}/{name}"
    server = _Server(
        # Formgrader would scope the login cookie to the first page opened.
        config=Config(IdentityProvider={"token": token, "cookie_options": {"path": "/"}}),
        ip="127.0.0.1",
        root_dir=str(book.root),
        cookie_secret=secrets.token_bytes(32),
        default_url=page,
        log_level=logging.ERROR,
    )
    server.initialize([], find_extensions=False, new_httpserver=False)
    # With a strict exchange, formgrader does not look for every student's file at every page.
    (book.root / "exchange").mkdir()
    formgrader = _Formgrader(
        config=Config(
            CourseDirectory={"root": str(book.root), "course_id": "marginkit", "db_url": book.url},
            Exchange={"root": str(book.root / "exchange")},
            ExchangeSubmit={"strict": True},
        ),
        log=server.log,
        log_level=logging.CRITICAL,
    )
    formgrader.root_dir = server.root_dir
    formgrader.initialize([])
    # The other pages release and collect assignments, which a gradebook built for one review cannot do.
    elsewhere = r"/(?:formgrader/?|formgrader/manage_.*|notebooks/.*)"
    home = (elsewhere, web.RedirectHandler, {"url": page, "permanent": False})
    server.web_app.add_handlers(".*$", [home, *_recording_handlers(record)])
    formgrader.init_tornado_settings(server.web_app)
    formgrader.init_handlers(server.web_app)
    try:
        sockets = netutil.bind_sockets(port or 0, "127.0.0.1")
    except (OSError, OverflowError) as error:
        raise KitError(f"Port {port} cannot be used ({error}). Choose another, or leave it out.") from None
    httpserver.HTTPServer(server.web_app).add_sockets(sockets)
    url = f"http://127.0.0.1:{sockets[0].getsockname()[1]}{page}?token={token}"
    print(f"Formgrader is at {url}\nEach mark is stored as you enter it. Press Ctrl-C to stop.", flush=True)
    waiting.append(writer.submit(refresh))
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    server.io_loop.start()
