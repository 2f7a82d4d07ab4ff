"""Download the book's files, and accept only the very bytes that we expect."""

import hashlib
import time
from collections.abc import Callable
from typing import NamedTuple

import requests
import urllib3

from knn_core.datasets.book import DATING_FILES, DIGITS_FILE
from knn_core.errors import InputError

COMMIT = "6d71774805b945016a57df97c2f59d8cf2b4b1fd"
ORIGIN = f"https://raw.githubusercontent.com/pbharrin/machinelearninginaction/{COMMIT}/Ch02"
CHUNK_BYTES = 16_384


class BookFile(NamedTuple):
    name: str
    size: int
    sha256: str


BOOK_FILES = (
    BookFile(
        DATING_FILES[0], 34_725, "12fcb4ef350db66f1c5825ee964c64c5f5e694128588f5e173bc06618c2dfef2"
    ),
    BookFile(
        DATING_FILES[1], 26_067, "f5c40a4d82cfd4153e138fce8f5d2089283190ca8f183ee6519af0c3073227e5"
    ),
    BookFile(
        DIGITS_FILE, 739_988, "9ee323365ed2894388a1579c86c1e71c9743f849867ffaa9e392aa9788e94093"
    ),
)


def download(file: BookFile, mirror: str, seconds: float, progress: Callable[[int], None]) -> bytes:
    """`progress` hears how many bytes have come so far."""
    if not mirror.lower().startswith(("http://", "https://")):
        raise InputError("fetch_bad_mirror", url=mirror)
    url = f"{mirror.rstrip('/')}/{file.name}"
    try:
        content = receive(url, file.size, seconds, progress)
    except (TimeoutError, requests.Timeout, urllib3.exceptions.ReadTimeoutError) as error:
        raise InputError("fetch_timed_out", url=url, seconds=seconds) from error
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise InputError("fetch_failed", url=url, cause=type(error).__name__) from error
    if hashlib.sha256(content).hexdigest() != file.sha256:
        raise InputError("fetch_wrong_checksum", url=url)
    return content


def receive(url: str, size: int, seconds: float, progress: Callable[[int], None]) -> bytes:
    deadline = time.monotonic() + seconds
    content = b""
    with requests.get(url, stream=True, timeout=seconds) as response:
        if not response.ok:
            raise InputError("fetch_failed", url=url, cause=f"HTTP {response.status_code}")
        # read1 returns whatever has come, so a server that trickles cannot outlast the deadline.
        while len(content) <= size and (chunk := response.raw.read1(CHUNK_BYTES, True)):
            if time.monotonic() > deadline:
                raise TimeoutError
            content += chunk
            progress(len(content))
    return content
