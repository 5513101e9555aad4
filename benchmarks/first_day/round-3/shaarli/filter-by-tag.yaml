case: Filter by tag as a visitor
goal: Filter the bookmarks by the tag travel and check that "Night trains of Europe" is listed while "Packing checklist" is not.
