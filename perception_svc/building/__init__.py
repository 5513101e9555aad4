"""The stages that turn a node tree into a semantic screen."""
