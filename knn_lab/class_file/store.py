"""The connection to the class file. Whatever goes wrong with it is an InputError."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, RLock

from knn_core import InputError
from knn_core.datasets.folders import data_folder

FORMAT = 1
FILE_NAME = "classes.sqlite3"

in_use = False  # until the server finds `--classroom`
connection: sqlite3.Connection | None = None
lock = RLock()
written = Event()


@contextmanager
def opened() -> Iterator[sqlite3.Connection]:
    global connection
    try:
        with lock:
            connection = connection or connect(data_folder() / FILE_NAME)
            yield connection
    except (sqlite3.Error, OSError) as error:
        damaged = getattr(error, "sqlite_errorname", "").startswith(
            ("SQLITE_CORRUPT", "SQLITE_NOTADB")
        )
        code = "class_file_damaged" if damaged else "class_file_unwritable"
        raise InputError(code, name=FILE_NAME, why=error) from error


def connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600)  # it holds the teacher's key
    made = sqlite3.connect(path, timeout=5, isolation_level=None, check_same_thread=False)
    made.row_factory = sqlite3.Row
    if (found := made.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
        raise InputError("class_file_newer", name=FILE_NAME)
    for setting in (
        "journal_mode = WAL",
        "synchronous = NORMAL",
        "foreign_keys = ON",
        "secure_delete = ON",
    ):
        made.execute(f"PRAGMA {setting}")
    if not found:
        made.executescript(f"""BEGIN IMMEDIATE;
            {Path(__file__).with_name("schema.sql").read_text("utf-8")}
            INSERT OR IGNORE INTO classes (id) VALUES (1);
            INSERT OR IGNORE INTO teacher VALUES (1, '{secrets.token_hex(16)}', 1);
            PRAGMA user_version = {FORMAT};
            COMMIT;""")
    return made


def rows(sql: str, *values: object) -> list[sqlite3.Row]:
    with opened() as file:
        return file.execute(sql, values).fetchall()


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    """All of it is stored, or none. Nothing in it may wait for a turn on the processor."""
    with opened() as file, file:
        file.execute("BEGIN IMMEDIATE")
        yield file
    written.set()


def is_first_time(file: sqlite3.Connection, action: str) -> bool:
    """Within a transaction, so that an action and the memory of it are stored together."""
    return bool(file.execute("INSERT OR IGNORE INTO applied VALUES (?)", [action]).rowcount)


def erase_deleted() -> None:
    """Copies of a deleted row may lie in the spare room of a page, and in the log."""
    with opened() as file:
        file.execute("VACUUM")
        file.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def is_teachers(key: str) -> bool:
    return bool(key) and secrets.compare_digest(key.encode(), teachers_key().encode())


def teachers_key() -> str:
    return str(rows("SELECT key FROM teacher")[0][0])
