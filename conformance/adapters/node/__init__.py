"""The adapter for bpmn-engine, a JavaScript program."""
