package shop;

record Product(int id, String name, long cents) {}
