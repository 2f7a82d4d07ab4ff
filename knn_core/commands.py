"""What this user types to run KNN Lab, for messages that name a command."""

import sys
from pathlib import Path

CLONE = Path(__file__).parents[1]


def launcher() -> str:
    """Only a wheel gives `knn-lab`, and only a clone has run.py."""
    if not (CLONE / "run.py").is_file():
        return "knn-lab"
    if Path(sys.prefix).resolve() != (CLONE / ".venv").resolve():
        return "python -m knn_lab"  # an environment of the user's own
    return "py run.py" if sys.platform == "win32" else "python3 run.py"
