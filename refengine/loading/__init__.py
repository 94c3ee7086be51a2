"""BPMN 2.0 XML to model. What would change behaviour and cannot be run is refused, never skipped."""
