case: A mistake in the Playground is reported
steps:
  - intent: In the Playground, run a query on a table that does not exist
    data: select id from invoices
    assert: 'An error says "no such table: invoices"'
  - intent: Replace it with a valid query and run that
    data: select name from products where price = 64
    assert:
      - The result is Blender
      - The "no such table" error is gone
