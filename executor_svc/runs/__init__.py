"""The run queue: accepts runs, gives each a device, streams events and recovers failures."""
