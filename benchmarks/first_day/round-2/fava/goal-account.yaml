case: Drill into an account on a phone
goal: Open the Groceries account from the income statement and verify that its entries include "Weekly groceries" but not "Lunch with Sam"
