case: Revoke a door code
steps:
  - intent: Revoke the Garden shed code
    assert: a "Access revoked" message appears
