case: Delete a playlist
steps:
  - intent: Delete the Last Orders playlist
    assert: a "Playlist deleted" message appears
