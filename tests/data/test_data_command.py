import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from knn_core.datasets import load_digit_files
from knn_core.datasets.book import installed_digits
from knn_core.datasets.book_download import BOOK_FILES, BookFile
from knn_core.datasets.dating import SIMULATED_FILE, installed_dating
from knn_core.datasets.digit_files import FOLDERS, format_bitmap
from knn_lab.server import data_command
from knn_lab.server.data_command import main

CONTENT = SIMULATED_FILE.read_bytes()


@pytest.fixture
def chapter(tmp_path):
    """A folder laid out like the book's Ch02, with made-up contents."""
    root = tmp_path / "Ch02"
    for folder in FOLDERS:
        (root / folder).mkdir(parents=True)
        for digit in range(3):
            (root / folder / f"{digit}_0.txt").write_text(format_bitmap(np.eye(32, k=digit) > 0))
    (root / "datingTestSet2.txt").write_bytes(SIMULATED_FILE.read_bytes())
    return root


@pytest.mark.parametrize("parts", [["."], ["testDigits"], FOLDERS])
def test_add_digit_folders(chapter, parts):
    assert main(["add", *(str(chapter / part) for part in parts)]) == 0
    for ours, theirs in zip(*map(load_digit_files, (installed_digits(), chapter)), strict=True):
        np.testing.assert_array_equal(ours, theirs)
    assert (installed_dating() is not None) == (parts == ["."])


def test_add_the_books_own_files(public_data, data_folder):
    assert main(["add", str(public_data / "book")]) == 0
    for file in BOOK_FILES:
        content = (data_folder / file.name).read_bytes()
        assert (len(content), hashlib.sha256(content).hexdigest()) == file[1:]


def test_one_bad_file_installs_nothing(chapter, data_folder, capsys):
    (chapter / "testDigits" / "1_0.txt").write_text("0101\n")
    assert main(["add", str(chapter)]) == 1
    assert "1_0.txt, row 1" in capsys.readouterr().err
    assert not data_folder.exists()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("digits.zip", b"PK\x03\x04 cut short", "cannot be opened as a zip"),
        ("datingTestSet.txt", b"a,kind\n1.5,x\n2.5,y\n", "not a dating table"),
        ("datingTestSet.txt", b"%PDF-1.7", "PDF"),
    ],
)
def test_a_bad_file_leaves_the_installed_one(chapter, data_folder, capsys, name, content, cause):
    main(["add", str(chapter)])
    before = {path: path.read_bytes() for path in data_folder.iterdir()}
    (chapter / name).write_bytes(content)
    assert main(["add", str(chapter / name)]) == 1
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in data_folder.iterdir()} == before


def test_add_with_nothing_to_add_or_nowhere_to_put_it(chapter, tmp_path, data_folder, capsys):
    (tmp_path / "empty").mkdir()
    data_folder.write_text("a file in the folder's place")
    causes = {"empty": "none of the book's files", "absent": "no file", "Ch02": "KNN_LAB_DATA"}
    for name, cause in causes.items():
        assert main(["add", str(tmp_path / name)]) == 1
        assert cause in capsys.readouterr().err


class Mirror(BaseHTTPRequestHandler):
    """The first part of the path says how to behave."""

    def do_GET(self):
        manner = self.path.split("/")[1]
        if manner == "absent":
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        whole = {"good": CONTENT, "changed": CONTENT.replace(b"3", b"4"), "cut": CONTENT[:99]}
        self.wfile.write(whole.get(manner, b""))
        while manner in ("silent", "trickle") and not self.server.finished.wait(0.02):
            self.wfile.write(b"1" if manner == "trickle" else b"")
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(monkeypatch):
    file = BookFile("datingTestSet.txt", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())
    monkeypatch.setattr(data_command, "BOOK_FILES", [file])
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.finished = threading.Event()
        server.handle_error = lambda *_: None  # the client hangs up on a slow reply
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.finished.set()
        server.shutdown()


def test_fetch_from_a_mirror(mirror, capsys):
    assert main(["fetch", "--mirror", f"{mirror}/good/"]) == 0
    assert installed_dating().read_bytes() == CONTENT
    assert "100%" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("manner", "cause"),
    [
        ("absent", "HTTP 404"),
        ("changed", "checksum"),
        ("cut", "could not be downloaded"),
        ("silent", "within 0.3 seconds"),
        ("trickle", "within 0.3 seconds"),
    ],
)
def test_a_failed_fetch_installs_nothing(mirror, capsys, manner, cause):
    timeout = "0.3" if "seconds" in cause else "30"
    assert main(["fetch", "--mirror", f"{mirror}/{manner}", "--timeout", timeout]) == 1
    assert cause in capsys.readouterr().err
    assert installed_dating() is None


def test_a_mirror_must_be_a_web_address(tmp_path, capsys):
    assert main(["fetch", "--mirror", str(tmp_path)]) == 1
    assert "starts with http" in capsys.readouterr().err
