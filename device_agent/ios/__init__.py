"""The iOS driver, on WebDriverAgent."""
