"""Keeps other sites' pages out. It wraps the whole WSGI stack, Socket.IO included."""

from __future__ import annotations

from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response, request
from werkzeug.middleware.proxy_fix import ProxyFix

from .options import LOOPBACK_NAMES, ServerOptions


def guarded(application: WSGIApplication, options: ServerOptions) -> WSGIApplication:
    # Under any other name, a loopback server is being reached by DNS rebinding.
    any_host = not options.on_loopback and not options.allowed_hosts
    names = {*LOOPBACK_NAMES, options.host, *map(_host_name, options.allowed_hosts)}

    def guard(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        host = _authority(f"//{environ.get('HTTP_HOST', '')}")
        if host is None or not (any_host or host[0] in names):
            refusal = "This server does not answer to that host name; see --allow-host."
        elif _from_another_site(environ, host):
            refusal = "Pages of other sites may not use this server."
        else:
            return application(environ, start_response)
        return Response(refusal, 403, mimetype="text/plain")(environ, start_response)

    count = options.proxies
    return ProxyFix(guard, x_for=count, x_proto=count, x_host=count)


def _from_another_site(environ: WSGIEnvironment, host: tuple[str, int | None]) -> bool:
    # The scheme is not compared, since a proxy that ends TLS changes it.
    if "HTTP_ORIGIN" in environ:
        return _authority(environ["HTTP_ORIGIN"]) != host
    elsewhere = environ.get("HTTP_SEC_FETCH_SITE") in ("cross-site", "same-site")
    return elsewhere and environ.get("HTTP_SEC_FETCH_DEST") != "document"


def _host_name(typed: str) -> str:
    """People also give a port, or a whole address."""
    authority = _authority(typed if "//" in typed else f"//{typed}")
    return authority[0] if authority else typed.lower()


def _authority(url: str) -> tuple[str, int | None] | None:
    try:
        parts = urlsplit(url)
        port = None if parts.port in (80, 443) else parts.port
    except ValueError:
        return None
    return (parts.hostname, port) if parts.hostname else None


def add_security_headers(response: Response) -> Response:
    # Safari does not count WebSockets to the page's own host as 'self'.
    sockets = f"ws://{request.host} wss://{request.host}" if request.host else ""
    response.headers.setdefault(
        "Content-Security-Policy",
        f"default-src 'self'; connect-src 'self' {sockets}; img-src 'self' data: blob:;"
        " object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    return response
