"""The model checker: properties, a monitor that puts them to an engine, and two searches that drive it."""
