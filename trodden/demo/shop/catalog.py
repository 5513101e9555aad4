"""The goods on sale. Their names and descriptions are in wording.toml."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Product:
    id: str
    cents: int
    picture: str
    hue: int


PRODUCTS = {
    product.id: product
    for product in (
        Product("aurora", 12900, "headphones", 250),
        Product("mug", 1400, "mug", 25),
        Product("backpack", 6800, "backpack", 150),
        Product("studio", 24900, "headphones", 210),
        Product("lamp", 4500, "lamp", 45),
        Product("breeze", 3900, "headphones", 180),
        Product("watch", 15900, "watch", 330),
        Product("sprint", 7900, "headphones", 5),
        Product("speaker", 5900, "speaker", 280),
        Product("bottle", 2200, "bottle", 195),
    )
}


def total(lines: Mapping[str, int]) -> int:
    return sum(PRODUCTS[product].cents * quantity for product, quantity in lines.items())
