"""Jupyter's settings for the course. The launcher and Binder both use this folder.

labconfig/default_setting_overrides.json
    toolbar             adds two buttons that wake a lesson. custom.css shows one.
    commsOverSubshells  JupyterLab 4.4 to 4.6 would run a widget's callback beside a
                        cell, and the two would race for the recursion limit.
    autosaveInterval    Seconds. A student who forgets to save would lose two minutes.
    windowingMode       Hiding the cells that are off screen can leave a slide blank.
labconfig/default_setting_overrides.d/slides.json
    The keys of a slide show. A running show ignores deck:start, so that command mutes
    a key. The selector has to match the focused element itself, and to outrank the
    notebook's own. It leaves out places for typing.
labconfig/page_config.json
    The news pop-up would cover the arrows of the slides.
"""

import os
from contextlib import suppress
from pathlib import Path

from jupyter_server.serverapp import ServerApp
from jupyterlab.commands import get_user_settings_dir

c = get_config()  # type: ignore[name-defined]  # noqa: F821
here = Path(__file__).parent

c.LabApp.custom_css = True
if ServerApp.initialized():  # This path has no setting of its own.
    ServerApp.instance().static_custom_path.insert(0, str(here / "custom"))

# Our kernel comes first. Its command, "python", means the one that runs Jupyter.
paths = [str(here), os.getenv("JUPYTER_PATH")]
os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))

# The deck remembers a show that was never ended, and would open the lessons as slides.
deck = Path(get_user_settings_dir(), "@deathbeds/jupyterlab-deck")
with suppress(OSError):
    saved = deck / "plugin.jupyterlab-settings"
    if b'"active": true' in (settings := saved.read_bytes()):
        saved.write_bytes(settings.replace(b'"active": true', b'"active": false'))
