case: Add a product
goal: Log in as tester with password ${secret:APP_PASSWORD}, add a row to products with title "Monitor arm", category "Furniture", price 59 and stock 15, and check that the table then has 9 rows including Monitor arm.
