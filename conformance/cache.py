"""Where the kit keeps what it can make again."""

import os
from pathlib import Path

import platformdirs

CACHE_VARIABLE = "BPMN_CONFORMANCE_CACHE"


def cache_folder() -> Path:
    return Path(os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("bpmn-conformance")).absolute()
