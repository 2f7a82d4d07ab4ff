"""What the standard library raises on a zip that is damaged, locked or no zip at all."""

import zipfile
import zlib

ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)
