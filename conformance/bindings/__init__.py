"""The step table under pytest-bdd and behave.

Each tool drives the steps and reports them. What a step does is taken from the scenario as the command line
compiles it, since the three differ in how they read outlines, tables and doc strings.
"""
