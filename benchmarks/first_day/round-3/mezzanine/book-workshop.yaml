case: Book a workshop
steps:
- intent: Click Workshop booking in the top menu
- intent: Enter name and email
  data:
    full name: Nora Example
    email: nora@example.com
- intent: Choose Grafting as the workshop
- intent: Select the Afternoon session and tick "I need to borrow tools"
  assert: Afternoon is selected
- intent: Click Book now
  assert: The page says "Thank you, your place is reserved."
