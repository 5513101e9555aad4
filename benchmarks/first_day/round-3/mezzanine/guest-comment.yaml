case: Comment as a guest
steps:
- intent: Open "Saving bean seeds"
- intent: Under New Comment, enter your name and email
  data:
    name: Priya
    email: priya@example.com
- intent: Type the comment
  data: How long do they keep?
- intent: Click the Comment button
  assert:
  - The comment "How long do they keep?" appears on the page
  - The post now has 1 comment
