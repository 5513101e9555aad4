"""What must be true: assertion sentences, their subjects, and goals."""
