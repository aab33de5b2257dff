package shop;

import java.util.List;

record Cart(String customer, List<Line> lines) {
    record Line(int product, int quantity) {}

    long total(List<Product> catalogue) {
        long cents = 0;
        for (Line line : lines) {
            cents += catalogue.get(line.product()).cents() * line.quantity();
        }
        return cents;
    }
}
