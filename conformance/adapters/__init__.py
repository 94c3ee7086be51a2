"""Adapters translate and observe. They never see what a scenario expects, and never decide an outcome."""
