case: Rename an article
goal: After logging in as tester (password ${secret:APP_PASSWORD}), change the title of the Opening Hours article to "Reception Hours"; the article must then show the new heading and still say "Reception opens at 09:30."
