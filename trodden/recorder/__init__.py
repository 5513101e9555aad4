"""`trodden record`: turns what a person does in an app into a case and its script."""
