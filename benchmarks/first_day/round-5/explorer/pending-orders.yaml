case: Open a report in a group
goal: Expand the Sales group, open the Pending orders query and verify that orders 102 and 105 are in the results.
