"""Run uvicorn, in this process or in several. Each of those imports this module before Django is set up."""

import gc
import os
import signal
import socket
from functools import partial
from importlib import import_module
from multiprocessing import parent_process
from multiprocessing.process import BaseProcess
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

import uvicorn
from django.conf import settings
from uvicorn.supervisors import Multiprocess

IDLE_SECONDS = 620
"""Longer than the ten minutes that a proxy may keep an idle connection. Closing one as it is reused causes a 502."""
HUNG_SECONDS = 60
"""A process that is silent for this long is replaced. Loading the models can keep it so for several seconds."""


def serve(listener: socket.socket, host: str, workers: int) -> None:
    config = uvicorn.Config(
        partial(_load, host),
        factory=True,
        workers=workers,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_worker_healthcheck=HUNG_SECONDS,
        log_config=None,
        access_log=False,
        lifespan="on",
        ws="none",
    )
    if workers == 1:
        uvicorn.Server(config).run([listener])
        return
    with TemporaryDirectory(prefix="prefsite-metrics-") as counts:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = counts
        Multiprocess(config, [listener]).run()


def _load(host: str) -> Any:
    from prefsite.routing import application  # first, since it sets Django up
    from profiles.conf import reader

    if parent := parent_process():
        Thread(target=_stop_after, args=[parent], daemon=True).start()
    if settings.REDIS_URL:
        import_module("redis")  # `limits` would at the first request, and fail another that found it half imported
    settings.ALLOWED_HOSTS.append(host)
    reader().models.load()
    gc.freeze()  # all that is loaded stays, and a full collection would go through it in the middle of a request
    return application


def _stop_after(parent: BaseProcess) -> None:
    """A parent that is killed cannot stop its processes, which would keep the port."""
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
