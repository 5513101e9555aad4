case: Subtitle upload
steps:
- intent: Tap Upload subtitles
  assert: a success message appears
