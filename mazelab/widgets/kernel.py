"""The usual kernel, but an unfinished exercise does not stop a lesson from waking."""

from typing import Any

from ipykernel.ipkernel import IPythonKernel


class Kernel(IPythonKernel):
    async def execute_request(self, stream: Any, ident: Any, parent: Any) -> None:
        parent["content"]["stop_on_error"] = False
        await super().execute_request(stream, ident, parent)
