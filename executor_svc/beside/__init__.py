"""Takes the steps that do not use the screen."""
