"""Serves the marking page on loopback. An entry is on the disk before the page hears that it is saved."""

import asyncio
import getpass
import hmac
import secrets
import signal
import socket
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec
from tornado import httpserver, netutil, web

from marginkit.model import KitError
from marginkit.records.owner import only_one
from marginkit.records.roll import Roll
from marginkit.views.class_files import write_class
from marginkit.views.review import parts
from marginkit.views.review.desk import Desk, Entries

# Any other file is only downloaded, since a student's page must not run beside the marks.
_SHOWN = {b"%PDF": "application/pdf", b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg"}


class _Address(msgspec.Struct):
    """The same at every start, so that an open page finds the server again and saves what it kept."""

    port: int = 0
    token: str = msgspec.field(default_factory=lambda: secrets.token_hex(24))


class _Sync(Entries):
    epoch: str
    count: int  # of that epoch's entries that the page has


class _Handler(web.RequestHandler):
    def initialize(self, desk: Desk, token: str) -> None:
        self.desk, self.token = desk, token

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "no-referrer")

    def prepare(self) -> None:
        if not hmac.compare_digest(self.path_args.pop(0).encode(), self.token.encode()):
            self.set_status(403)
            self.finish("Open the address that `marginkit review` printed.")

    def log_exception(self, kind: Any, error: Any, traceback: Any) -> None:
        if not isinstance(error, KitError | OSError | msgspec.DecodeError):
            super().log_exception(kind, error, traceback)

    def write_error(self, status_code: int, **details: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(str(details["exc_info"][1]))


class _Page(_Handler):
    def get(self) -> None:
        self.desk.catch_up()
        self.finish(parts.page(self.desk, self.desk.state(), marker=_login()))

    def post(self) -> None:
        desk, sent = self.desk, msgspec.json.decode(self.request.body, type=_Sync)
        if sent.class_id != desk.class_id:
            raise KitError("This page is from another class's review.")
        _, strays = desk.store(sent)
        reply = desk.news(desk.recent[sent.count :]) if sent.epoch == desk.epoch else desk.state()
        self.set_header("Content-Type", "application/json")
        self.finish(msgspec.json.encode(reply | {"refused": [mark.id for mark in strays]}))


class _Part(_Handler):
    def get(self, key: str, part: str, name: str) -> None:
        result, files = self.desk.work(key)
        if part == "file":
            return self._send(*list(parts.handed_in(files).items())[int(name)])
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        if part == "submission":
            self.finish(parts.submission(result, files, self.desk.homework, key))
        elif part == "answer":
            self.finish(parts.answer(result, name))
        else:
            self.finish(parts.code(result) if part == "code" else parts.remarks(result))

    def _send(self, name: str, content: bytes) -> None:
        kind = next((kind for start, kind in _SHOWN.items() if content.startswith(start)), None)
        how = "inline" if kind else "attachment"
        self.set_header("Content-Type", kind or "application/octet-stream")
        self.set_header("Content-Disposition", f"{how}; filename*=UTF-8''{quote(Path(name).name, safe='')}")
        self.finish(content)


def _login() -> str:
    with suppress(OSError, KeyError):  # a container's user may have no name
        return getpass.getuser()
    return ""


def serve(desk: Desk, port: int | None, open_browser: bool) -> None:
    """Runs until Ctrl-C."""
    with only_one("review", desk.out):
        sockets, address = _listen(desk.out / ".review.json", port)
        url = f"http://127.0.0.1:{address.port}/{address.token}/"
        desk.state()  # puts the answers in order, so that the page opens at once
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            print(f"Mark at {url}\nEach mark is stored as you enter it. Press Ctrl-C to stop.", flush=True)
            if open_browser:
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            asyncio.run(_run(desk, sockets, address.token))
        write_class(Roll(desk.out))


def _listen(kept: Path, port: int | None) -> tuple[list[socket.socket], _Address]:
    address = _Address()
    with suppress(FileNotFoundError, ValueError):
        address = msgspec.json.decode(kept.read_bytes(), type=_Address)
    try:
        sockets = netutil.bind_sockets(port or address.port, "127.0.0.1")
    except (OSError, OverflowError) as error:
        if port:
            raise KitError(
                f"Port {port} cannot be used ({error}). Choose another, or leave it out."
            ) from None
        print(f"Port {address.port} is taken. A page still open there can save its marks for --merge.")
        sockets = netutil.bind_sockets(0, "127.0.0.1")
    if (bound := sockets[0].getsockname()[1]) != address.port:
        address = _Address(bound)  # whatever has the old port may have been sent the old token
    kept.touch(mode=0o600)
    kept.write_bytes(msgspec.json.encode(address))
    return sockets, address


async def _run(desk: Desk, sockets: list[socket.socket], token: str) -> None:
    given = {"desk": desk, "token": token}
    routes: Any = [
        (r"/(\w*)/?", _Page, given),
        (r"/(\w*)/(\w+)/(answer|code|remarks|submission|file)/([\w-]*)", _Part, given),
    ]
    httpserver.HTTPServer(web.Application(routes, log_function=lambda handler: None)).add_sockets(sockets)
    written, pause = None, 0.5
    while True:
        await asyncio.sleep(pause)
        started, latest = time.monotonic(), (desk.epoch, len(desk.recent))
        if latest != written:
            await asyncio.to_thread(_write_class, desk.out)
            written = latest
        # A large class takes seconds to rewrite, and should not keep a laptop busy all evening.
        pause = max(0.5, 5 * (time.monotonic() - started))


def _write_class(out: Path) -> None:
    try:
        write_class(Roll(out))
    except (OSError, KitError) as error:  # such as grades.csv being open in Excel
        print(f"The marks are stored, but the class's files could not be updated: {error}", flush=True)
