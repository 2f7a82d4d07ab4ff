"""Files over HTTP: an upload is one streamed POST, and a download has a ticket."""

import asyncio
from urllib.parse import quote

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from knn_core import InputError
from knn_core.tables.limits import MAX_MEGABYTES
from knn_lab.server.guard import TOKEN, visitor_token
from knn_lab.work import files

MOST_BYTES = MAX_MEGABYTES * 2**20
LONGEST = 900  # seconds; a phone that has left the network would hold its room for ever


async def upload(request: Request) -> Response:
    token, name = visitor_token(request), request.query_params.get("id", "")
    if token is None:
        return Response(status_code=403)
    size = request.headers.get("content-length", "")
    if not (TOKEN.fullmatch(name) and size.isdecimal()) or "transfer-encoding" in request.headers:
        return Response(status_code=400)
    if int(size) > MOST_BYTES:
        return Response(status_code=413)
    try:
        with files.room_for((token, name), int(size)):
            async with asyncio.timeout(LONGEST):
                data = await request.body()  # the server reads no more than the stated length
        files.put((token, name), files.File(request.query_params.get("name", "")[:200], data))
    except InputError:
        return Response(status_code=507)
    except (ClientDisconnect, TimeoutError):
        return Response(status_code=400)
    return Response(status_code=204)


async def download(request: Request) -> Response:
    file = files.download(request.path_params["ticket"])
    if file is None:
        return Response(
            "Download it again from the page. 请回到页面重新下载。", 404, None, "text/plain"
        )
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name)}",
        "Cache-Control": "no-store",
    }
    return Response(file.data, headers=headers, media_type="application/octet-stream")


ROUTES = [
    Route("/{sub_path:path}lab/upload", upload, methods=["POST"]),
    Route("/{sub_path:path}lab/download/{ticket}/{name}", download),
]
