"""The authoring session, on which LiveApp, pytest, the inspector and the explorer are built."""
