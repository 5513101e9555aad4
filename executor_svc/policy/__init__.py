"""The one policy that every action passes, whoever proposed it."""
