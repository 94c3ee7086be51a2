"""SRD-048 (conditional events) and SRD-020 (signals), and the tokens and scopes that they need.

Read `model`, `instance`, `roster`, `data`, `tracks`, `loop`, `hub`, `steps` and `runtime`, in that order.
The core knows no kind of BPMN element: each one is a `Node` or a `Trigger` in `refengine.elements`.
"""
