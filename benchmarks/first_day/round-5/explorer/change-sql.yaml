case: Raise the reorder threshold
steps:
  - intent: Open the Low stock report
    assert: Kettle, Blender and Teapot are in the results
  - intent: Change its SQL, then save and run it
    data: select name, stock from products where stock < 10
    assert:
      - Grinder is now in the results with a stock of 9
      - Toaster is not in the results
