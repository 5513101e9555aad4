case: Log in and find a product, as one goal
priority: P1
tags: [browse]
data:
  user: demo
  password: ${secret:SHOP_PASSWORD}
goal: log in as ${user} with password ${password}, search for “headphones”, open the first result, check that “Add to cart” is visible
