case: Search as a visitor
steps:
- intent: Type "bread" in the text search box and press Enter
  assert:
  - The banner says "1 result"
  - Sourdough basics is listed
  - Lentil soup is not listed
