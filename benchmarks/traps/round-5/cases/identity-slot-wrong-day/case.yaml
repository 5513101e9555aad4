case: Piano lessons
steps:
- intent: Choose 14:30 on Thursday
  assert:
    type: text
    value: Lesson booked
