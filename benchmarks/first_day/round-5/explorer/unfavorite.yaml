case: Remove a favorite
goal: Take "Price list" out of the favorites, then open the Favorites page and make sure that "Price list" is not on it.
