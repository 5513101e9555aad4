case: Add a balance check
goal: Add a Balance entry dated 2024-03-31 for Assets:Cash of 99.70 USD, after which the journal should list an entry dated 2024-03-31
