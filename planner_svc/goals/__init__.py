"""Open goals: a model reads one as errands, and fixed recipes turn those into checked steps."""
