"""Scripts and style sheets: each is compressed once, and a browser keeps it for good."""

import asyncio
import gzip
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path

import plotly
import streamlit
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from knn_lab import widgets

STREAMLIT_FILES = Path(streamlit.__file__).parent / "static"
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
HEADERS = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}

compressor = ThreadPoolExecutor(1)


def compressed_route(url: str, folder: Path) -> Route:
    """Serve a folder at a URL that ends in {name}, and that changes whenever a file does."""
    files = {path.name: path for path in folder.iterdir() if path.suffix in MEDIA_TYPES}

    async def serve(request: Request) -> Response:
        path = files.get(request.path_params["name"])
        if path is None:
            return Response(status_code=404)
        body, headers = await asyncio.shield(asyncio.wrap_future(compressed(path))), dict(HEADERS)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
        else:
            body = path.read_bytes()
        return Response(body, media_type=MEDIA_TYPES[path.suffix], headers=headers)

    return Route("/{sub_path:path}" + url, serve)


@cache
def compressed(path: Path) -> Future[bytes]:
    """A future, so that visitors who arrive together wait for one compression."""
    return compressor.submit(lambda: gzip.compress(path.read_bytes(), compresslevel=6))


# Streamlit would send its own megabytes of script uncompressed.
ROUTES = [
    compressed_route("static/js/{name}", STREAMLIT_FILES / "static/js"),
    compressed_route("static/css/{name}", STREAMLIT_FILES / "static/css"),
    compressed_route(f"widgets/{widgets.VERSION}/{{name}}", widgets.FOLDER),
    compressed_route(
        f"plotly/{plotly.__version__}/{{name}}", Path(plotly.__file__).parent / "package_data"
    ),
]
