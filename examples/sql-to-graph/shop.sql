-- An invented shop. change_no must grow with each insert and update.
CREATE TABLE customers (id INT PRIMARY KEY, name VARCHAR(80) NOT NULL);
CREATE TABLE products (code VARCHAR(10) PRIMARY KEY, name VARCHAR(80) NOT NULL);
CREATE TABLE orders (
  id INT PRIMARY KEY,
  customer_id INT NOT NULL REFERENCES customers (id),
  product_code VARCHAR(10) NOT NULL REFERENCES products (code),
  quantity INT NOT NULL,
  change_no BIGINT NOT NULL
);

INSERT INTO customers VALUES (1, 'Moonbeam Bakery'), (2, 'Tinkerdown Toys'), (3, 'Puddlewick Library');
INSERT INTO products VALUES ('007', 'Invisible ink'), ('042', 'Left-handed teapot');
INSERT INTO orders VALUES (100, 1, '042', 6, 1), (101, 2, '007', 20, 2), (102, 2, '007', 5, 3), (103, 3, '042', 1, 4);
