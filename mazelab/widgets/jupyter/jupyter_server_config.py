"""Jupyter's settings for the course. The launcher and Binder both use this folder.

labconfig/default_setting_overrides.json
    toolbar
        Wake up goes to the cell that was run last, and runs the notebook as far as
        that. So the student keeps their place, and sees no later experiment. With no
        such cell it runs them all. It goes on past an error only in a cell that is
        tagged raises-exception, as the cells of the lessons are.
    recordTiming
        This is how a saved notebook knows which cell was run last.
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

import json
import os
import sys
from pathlib import Path

from jupyter_core.paths import jupyter_config_dir
from jupyter_server.serverapp import ServerApp
from jupyterlab_server.workspaces_handler import WorkspacesManager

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

# JupyterLab opens the file browser unless its workspace has a saved layout, and on a
# phone that leaves no room for the lesson. So the course starts from a layout with the
# file browser closed. It has a folder of its own, to leave the user's workspaces alone.
folder = Path(jupyter_config_dir(), "mazelab", "workspaces")
c.LabApp.workspaces_dir = str(folder)
workspaces = WorkspacesManager(str(folder))
workspace = workspaces.load("default")
if not workspace["data"]:
    workspace["data"] = {"layout-restorer:data": {"left": {"collapsed": True}}}
    workspaces.save("default", json.dumps(workspace))
