"""Scenarios against an adapter, to verdicts."""
