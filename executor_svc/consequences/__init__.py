"""What the actions of a step caused, at once or later, and when that makes the step red."""
