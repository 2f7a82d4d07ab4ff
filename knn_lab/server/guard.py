"""Only the app's own pages may use its socket and its upload route."""

import re

from starlette.requests import HTTPConnection

KEY_COOKIE = "knn_lab_key"
TOKEN = re.compile(r"[0-9a-f]{32}")


def visitor_token(connection: HTTPConnection) -> str | None:
    """None for another site's page. A client that names no origin is not a browser."""
    origin, host = connection.headers.get("origin"), connection.headers.get("host")
    if origin is not None and origin.partition("://")[2] != host:
        return None
    token = connection.query_params.get("visitor", "")
    return token if TOKEN.fullmatch(token) else None


def address_used(connection: HTTPConnection) -> str:
    """The app's address as this browser knows it, which a proxy may have changed."""
    origin = connection.headers.get("origin", "")
    return origin and f"{origin}/{connection.path_params['sub_path']}".rstrip("/")
