"""A handout as one Jupyter notebook, with its data packed into the first cell."""

import base64
import zlib
from collections.abc import Iterable
from typing import Any

import orjson

from knn_core import InputError
from knn_core.experiments.trial import Trial
from knn_lab.board.i18n import TEXTS
from knn_lab.ui.export.archive import data_files
from knn_lab.ui.export.handout import Files, Handout
from knn_lab.work.cache import cached

MOST_MEGABYTES = 15  # of compressed data; editors crawl on much more
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}

PACKED = """\
# {about}
import base64
import io
import zlib

PACKED = {files!r}


def data_file(name):
    return io.BytesIO(zlib.decompress(base64.b64decode(PACKED[name])))
"""


def notebook(handout: Handout, title: str, language: str) -> bytes:
    """Markdown holds only our own words. Users' names are Python literals in the code."""

    def words(key: str) -> str:
        return TEXTS[f"code.{key}"][language]

    cells = [cell("markdown", f"# {title}\n\n{handout.about}\n\n{words('notebook_needs')}")]
    if files := packed_files(handout.trial, handout.more_files):
        source = PACKED.format(about=words("notebook_packed"), files=files)
        cells.append(cell("code", source, jupyter={"source_hidden": True}))
    for piece in handout.pieces:
        cells += [cell("markdown", f"## {words(f'cell_{piece.topic}')}"), cell("code", piece.code)]
    return orjson.dumps(
        {
            "nbformat": 4,
            "nbformat_minor": 5,
            "metadata": {"kernelspec": KERNEL, "language_info": {"name": "python"}},
            "cells": [each | {"id": f"cell-{place}"} for place, each in enumerate(cells)],
        },
        option=orjson.OPT_INDENT_2,
    )


def cell(kind: str, source: str, **metadata: Any) -> dict[str, Any]:
    not_run: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    lines = source.strip().splitlines(keepends=True)
    return {"cell_type": kind, "metadata": metadata, "source": lines} | not_run


@cached  # they are the same at every k, w and p
def packed_files(trial: Trial | None, more_files: Files) -> dict[str, str]:
    return {name: packed(pieces) for name, pieces in data_files(trial, more_files).items()}


def packed(pieces: Iterable[bytes]) -> str:
    packer, data = zlib.compressobj(level=3), bytearray()
    for piece in pieces:
        data += packer.compress(piece)
        if len(data) > MOST_MEGABYTES * 2**20:
            raise InputError("notebook_too_large", limit=MOST_MEGABYTES)
    return base64.b64encode(data + packer.flush()).decode()
