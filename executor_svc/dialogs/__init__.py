"""Recognises and dismisses dialogs that interrupt a test, such as adverts."""
