"""The browser's side of the board: plain JavaScript modules and style sheets, with no build."""

import hashlib
import json
from pathlib import Path

from knn_lab.ui.plots import CLASS_COLORS

FOLDER = Path(__file__).parent
FILES = {
    path.name: path.read_bytes()
    for path in sorted(FOLDER.iterdir())
    if path.suffix in (".js", ".css")
}
VERSION = hashlib.sha256(b"".join(FILES.values())).hexdigest()[:12]

# Streamlit sends a component's script again with every run, so this one only fetches the rest.
# All files are asked for at once, because each import that waits for another costs a round trip.
LOADER = f"""
const load = (name) => import(new URL("widgets/{VERSION}/" + name, location.href));
export default function (component) {{
  window.knnLab ??= (async () => {{
    window.knnLabColors = {json.dumps(CLASS_COLORS)};
    const scripts = {json.dumps([name for name in FILES if name.endswith(".js")])};
    Promise.all(scripts.map(load)).catch(window.knnLabFailed);
    const lab = await load("start.js");
    await lab.loadStyles({json.dumps([name for name in FILES if name.endswith(".css")])});
    return lab;
  }})();
  window.knnLab.then((lab) => lab.update(component), window.knnLabFailed);
}}
"""
