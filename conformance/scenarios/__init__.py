"""Feature files to plain data: requests for an engine, and expectations of what it then shows."""
