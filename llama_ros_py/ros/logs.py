"""Sends the package's log, llama.cpp's included, to a ROS logger."""

import logging
from typing import Any

from llama_ros_py.errors import log


class RosLog(logging.Handler):
    def __init__(self, logger: Any) -> None:
        super().__init__()
        self._logger = logger
        self.last_error = ""
        log.setLevel(logging.INFO)
        log.propagate = False
        log.addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        text = self.format(record).encode(errors="replace").decode().replace("\0", "")
        # rclpy allows one severity for each line of source.
        if record.levelno >= logging.ERROR:
            self.last_error = text.partition("\n")[0]
            self._logger.error(text)
        elif record.levelno >= logging.WARNING:
            self._logger.warning(text)
        else:
            self._logger.info(text)

    def close(self) -> None:
        log.removeHandler(self)
        super().close()
