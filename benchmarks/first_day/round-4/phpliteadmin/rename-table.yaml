case: Rename a table
goal: Log in with the password ${secret:APP_PASSWORD} and rename the table old_offers to past_offers, after which the left panel should list past_offers
