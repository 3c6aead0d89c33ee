"""Jupyter's settings for the course. The launcher and Binder both use this folder.

labconfig/default_setting_overrides.json
    toolbar
        Wake up is JupyterLab's Run All Cells. It goes on past an error only in a cell
        that is tagged raises-exception, as the cells of the lessons are.
    enableKernelInitNotification
        While a kernel is starting, JupyterLab would skip cells without saying so.
    commsOverSubshells
        JupyterLab 4.6 would run a widget's callback beside a cell, and the two would
        race for the recursion limit.
    autosaveInterval
        This is in seconds. A student who forgets to save would lose two minutes.
    windowingMode
        Hiding the cells that are off screen can leave a slide blank.
labconfig/default_setting_overrides.d/slides.json
    The keys of a slide show. A running show ignores deck:start, so that command mutes
    a key. The selector has to match the focused element itself, and to outrank the
    notebook's own. It leaves out places for typing.
labconfig/page_config.json
    The news pop-up would cover the arrows of the slides.
"""

import os
import sys
from pathlib import Path

from jupyter_server.serverapp import ServerApp

c = get_config()  # type: ignore[name-defined]  # noqa: F821
here = Path(__file__).parent

c.LabApp.custom_css = True
if ServerApp.initialized():  # This path has no setting of its own.
    ServerApp.instance().static_custom_path.insert(0, str(here / "custom"))

# The user may have another kernel named python3, in a Python that has no mazelab.
# So Jupyter looks first among the kernels of the Python that it runs in.
paths = [str(Path(sys.prefix, "share", "jupyter"))]
if os.getenv("JUPYTER_PATH"):
    paths.append(os.environ["JUPYTER_PATH"])
os.environ["JUPYTER_PATH"] = os.pathsep.join(paths)
