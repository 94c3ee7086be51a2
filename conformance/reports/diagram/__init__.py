"""Diagram data (BPMN DI) for a model that has none, so that a viewer or a modeller can show it.

The layout is our own: bpmn-auto-layout needs Node and collapses sub-processes, and Graphviz is not a
Python package and knows nothing of boundary events.
"""
