"""How the player feels far from its server: through a proxy that delays each byte."""

import asyncio
import contextlib
import re
import tempfile
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

from lab import Lab, chromium, expect, launched

ROUND_TRIP = 0.2  # seconds
PLAYER = """import mazelab
mazelab.player(mazelab.record(mazelab.solvers.find_path, mazelab.examples.CLASSIC))"""
WATCH_COUNTER = """(counter) => {
    window.shown = [];
    const note = () => shown.push([performance.now() / 1000, counter.textContent]);
    new MutationObserver(note).observe(counter, {childList: true, subtree: true});
}"""


@contextlib.contextmanager
def delayed(address):
    """Yield an address on loopback that reaches this one, a round trip later."""
    loop = asyncio.new_event_loop()

    async def carry(reader, writer):
        with contextlib.suppress(ConnectionError):
            while data := await reader.read(2**16):
                loop.call_later(ROUND_TRIP / 2, writer.write, data)
        loop.call_later(ROUND_TRIP, writer.close)

    async def connect(reader, writer):
        far = await asyncio.open_connection("127.0.0.1", urlsplit(address).port)
        await asyncio.gather(carry(reader, far[1]), carry(far[0], writer))

    proxy = loop.run_until_complete(asyncio.start_server(connect, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
    finally:
        loop.call_soon_threadsafe(proxy.close)


def measure(window, server):
    """Steps a second at top speed, and the seconds that the page trails a drag."""
    lab = Lab(window, server, "00_start_here.ipynb")
    player, page = lab.type_and_run(PLAYER).locator(".ml-player"), lab.page
    counter = player.get_by_text(re.compile(r"^\d+ / 239$"))
    player.get_by_role("combobox").select_option("fastest")
    counter.evaluate(WATCH_COUNTER)
    player.get_by_role("button", name="Play").click()
    expect(counter).to_have_text("239 / 239")
    shown = page.evaluate("shown")
    (began, first), (ended, _) = shown[0], shown[-1]
    rate = (239 - int(first.split()[0])) / (ended - began)

    player.get_by_role("slider").hover()
    track = player.locator(".noUi-base").bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] - 20, track["y"], steps=120)
    released = page.evaluate("performance.now() / 1000")
    page.mouse.up()
    expect(counter).to_have_text("0 / 239")
    time.sleep(1)
    dragged = page.evaluate("shown")[len(shown) :]
    lab.close()
    return rate, max(dragged[-1][0] - released, 0), len(dragged)


def playback():
    with (
        tempfile.TemporaryDirectory() as home,
        launched(Path(home)) as (address, token),
        delayed(address) as far_away,
        chromium() as window,
    ):
        near, far = (measure(window, (each, token)) for each in (address, far_away))
    for name, (rate, lag, frames) in {"local": near, "200 ms away": far}.items():
        print(
            f"playback, {name}: {rate:.1f} steps a second ({rate / near[0]:.0%}); "
            f"a drag drew {frames} frames, the last {lag:.2f} s after it ended"
        )
