case: Rate a post
steps:
- intent: Open the post "Growing tomatoes"
  assert: The post is marked "Currently unrated"
- intent: Pick 4 and click Rate
  assert: 'The page shows "Current rating: 4"'
