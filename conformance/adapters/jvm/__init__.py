"""Operaton and Flowable, each embedded in a small Java program."""
