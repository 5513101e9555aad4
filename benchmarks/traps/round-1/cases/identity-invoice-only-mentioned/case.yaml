case: Void an invoice
steps:
  - intent: Void invoice INV-2041
    assert: page contains "Invoice voided"
