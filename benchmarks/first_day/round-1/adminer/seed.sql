CREATE TABLE customers (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  name text NOT NULL, email text NOT NULL, city text
);
CREATE UNIQUE INDEX customers_email ON customers (email);
INSERT INTO customers (name, email, city) VALUES
  ('Alice Sample', 'alice@example.com', 'Lisbon'), ('Bruno Demo', 'bruno@example.com', 'Oslo'),
  ('Carla Test', 'carla@example.com', 'Lisbon'), ('Dmitri Mock', 'dmitri@example.com', 'Riga'),
  ('Elena Dummy', 'elena@example.com', 'Oslo'), ('Farid Example', 'farid@example.com', 'Lisbon');
CREATE TABLE products (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  title text NOT NULL, category text NOT NULL, price real NOT NULL, stock integer NOT NULL
);
INSERT INTO products (title, category, price, stock) VALUES
  ('Desk lamp', 'Lighting', 24.5, 12), ('Floor lamp', 'Lighting', 79.9, 4),
  ('Office chair', 'Furniture', 149, 7), ('Standing desk', 'Furniture', 420, 3),
  ('Notebook A5', 'Stationery', 3.2, 240), ('Gel pen', 'Stationery', 1.5, 500),
  ('Stapler', 'Stationery', 8.75, 0), ('Bookshelf', 'Furniture', 95, 9);
CREATE TABLE orders (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  customer_id integer NOT NULL REFERENCES customers (id),
  reference text NOT NULL, status text NOT NULL, total real NOT NULL
);
INSERT INTO orders (customer_id, reference, status, total) VALUES
  (1, 'SO-1001', 'shipped', 49), (2, 'SO-1002', 'pending', 420), (1, 'SO-1003', 'cancelled', 95),
  (4, 'SO-1004', 'pending', 15), (3, 'SO-1005', 'shipped', 149), (2, 'SO-1006', 'cancelled', 32);
CREATE TABLE import_log (id integer NOT NULL PRIMARY KEY, message text);
INSERT INTO import_log (message) VALUES ('Sample import started'), ('Sample import finished');
CREATE TABLE old_coupons (id integer NOT NULL PRIMARY KEY, code text);
INSERT INTO old_coupons (code) VALUES ('SAMPLE10');
