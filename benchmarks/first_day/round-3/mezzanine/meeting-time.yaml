case: The About page gives the meeting time
steps:
- intent: Click About in the left menu
  assert: The page heading is About
- assert: The page says the club meets on Thursdays at 7 pm
