case: Delete an obsolete query
steps:
  - intent: Click the bin icon in the row of "Old export v2"
    assert: The page asks whether you are sure you want to delete "Old export v2"
  - intent: Click Delete Query
    assert:
      - The All Queries list is shown
      - '"Old export v2" is no longer listed'
      - '"Old export" is still listed'
