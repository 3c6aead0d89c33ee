"""Jupyter's settings for the course. The launcher and Binder both use this folder.

labconfig/default_setting_overrides.json
    toolbar             adds the button that wakes a lesson.
    commsOverSubshells  JupyterLab 4.4 to 4.6 would run a widget's callback beside a
                        cell, and the two would race for the recursion limit.
    windowingMode       Hiding the cells that are off screen can leave a slide blank.
labconfig/page_config.json
    The news pop-up would cover the arrows of the slides.
"""

import os
from pathlib import Path

c = get_config()  # type: ignore[name-defined]  # noqa: F821
here = Path(__file__).parent

c.LabApp.custom_css = True
c.ServerApp.tornado_settings.update({"static_custom_path": [str(here / "custom")]})

# Our kernel comes first. Its command, "python", means the one that runs Jupyter.
paths = [str(here), os.getenv("JUPYTER_PATH")]
os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))
