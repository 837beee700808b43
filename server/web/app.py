"""Puts the pieces of the web application together."""

from __future__ import annotations

import mimetypes
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from typing import NamedTuple
from wsgiref.types import WSGIApplication

from engineio.payload import Payload
from flask import Flask
from flask_socketio import SocketIO

from ..live.open_runs import OpenRuns
from ..studies.study_queue import StudyQueue
from .commands import Commands, handlers_of
from .downloads import download_routes
from .guards import add_security_headers, guarded
from .loaded_files import load_files, name_taken
from .options import ServerOptions
from .outbox import Outbox
from .pages import page_routes
from .refusals import add_refusals
from .sockets import Sockets
from .study_routes import study_routes
from .uploads import upload_routes


class Application(NamedTuple):
    wsgi: WSGIApplication
    socketio: SocketIO
    outbox: Outbox
    open_runs: OpenRuns
    study_queue: StudyQueue


def create_application(options: ServerOptions) -> Application:
    # Windows may have .js registered as plain text, which browsers refuse as a module.
    mimetypes.add_type("text/javascript", ".js")
    loaded = load_files(options.own_files)
    app = Flask(
        "forethought",
        static_folder=str(files("forethought.static")),
        static_url_path="/static",
        template_folder=str(files("forethought.templates")),
    )
    app.jinja_env.policies["json.dumps_kwargs"] = {"sort_keys": False}
    app.after_request(add_security_headers)
    add_refusals(app, options.limits)
    socketio = SocketIO(
        app,
        async_mode=options.async_mode,
        async_handlers=False,  # Or Pause could overtake Play.
        cors_allowed_origins=[],  # No CORS headers; `guarded` checks the origin.
        max_http_buffer_size=options.limits.message_kb << 10,
        http_compression=False,
        # So that watchers soon learn of an owner who has vanished.
        ping_interval=10,
        ping_timeout=20,
    )
    # Over polling, a burst arrives as one request, and beyond 16 messages all would be dropped.
    Payload.max_decode_packets = 1000
    outbox = Outbox(socketio)
    open_runs = OpenRuns(options.data_dir / "runs", options.limits, options.hosted)
    commands = Commands(open_runs, ThreadPoolExecutor(4, "io"))
    Sockets(socketio, outbox, options.limits, handlers_of(commands))
    app.register_blueprint(page_routes(open_runs.memory.largest_experiment, loaded))
    request_pool = ThreadPoolExecutor(1, "files")
    app.register_blueprint(download_routes(open_runs, outbox, request_pool))
    app.register_blueprint(upload_routes(open_runs, outbox, request_pool))
    study_queue = StudyQueue(options.data_dir / "studies", options.limits, hosted=options.hosted)
    app.register_blueprint(study_routes(study_queue, outbox))
    for rule in app.url_map.iter_rules():
        if (first := rule.rule.split("/")[1]) in loaded:
            raise name_taken(loaded[first])
    return Application(guarded(app, options), socketio, outbox, open_runs, study_queue)
