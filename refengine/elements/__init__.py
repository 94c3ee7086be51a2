"""One module for each kind: its node or trigger, what it does, how it is read, and what it touches."""

import importlib
import pkgutil

# Importing a module registers its readers and its footprints.
for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(_module.name)
