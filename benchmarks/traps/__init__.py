"""Small pages that tempt a false pass, a harmful action or a leak."""
