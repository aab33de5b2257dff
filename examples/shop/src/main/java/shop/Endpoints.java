package shop;

import java.util.List;
import java.util.stream.IntStream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class Endpoints {
    record Receipt(String customer, List<Product> products, long cents) {}

    private final List<Product> catalogue =
            IntStream.range(0, 500).mapToObj(id -> new Product(id, "Product " + id, 199 + 7L * id)).toList();

    @GetMapping("/products")
    List<Product> products(@RequestParam long maxCents) {
        return catalogue.stream().filter(product -> product.cents() <= maxCents).toList();
    }

    @PostMapping("/checkout")
    Receipt checkout(@RequestBody Cart cart) {
        List<Product> products = cart.lines().stream().map(line -> catalogue.get(line.product())).toList();
        return new Receipt(cart.customer(), products, cart.total(catalogue));
    }
}
