"""What driving an Android phone and an iPhone have in common."""
