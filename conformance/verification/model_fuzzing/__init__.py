"""Fuzzing on a user's own models: only the stimuli are generated."""
