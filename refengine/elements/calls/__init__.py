"""Call activities: of a process, which runs as an instance of its own, or of a global task (BPMN 13.3.4)."""
