"""Standard loops and multi-instance activities (BPMN 13.3.6, 13.3.7)."""
