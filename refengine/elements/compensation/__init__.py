"""Compensation undoes completed activities, each visit once, against the order of the flows (BPMN 13.5.5).

Each scope keeps a `log` of its completed visits, and a sub-process takes its own into its parent's. A throw
takes visits out of the log, puts them in `order`, and becomes a scope for `undoing` them.
"""
