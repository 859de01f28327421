"""Tables from the textbooks, typed apart from the product's own examples."""

from itertools import product

from bncore import Network, Node

LI_HANG = {
    "X1": ["1", "1", "1", "1", "1", "2", "2", "2", "2", "2", "3", "3", "3", "3", "3"],
    "X2": ["S", "M", "M", "S", "S", "S", "M", "M", "L", "L", "L", "M", "M", "L", "L"],
    "Y": ["-1", "-1", "1", "1", "-1", "-1", "-1", "1", "1", "1", "1", "1", "1", "1", "-1"],
}
_KINDS = list(product(["cherry", "lime"], ["red", "green"], ["yes", "no"]))
SWEETS = dict(zip(["Flavour", "Wrapper", "Hole"], zip(*_KINDS, strict=True), strict=True)) | {
    "Count": [273, 93, 104, 90, 79, 100, 94, 167]
}


def bags(first=0.6):
    rows = [[first, 1 - first], [1 - first, first]]
    return Network(
        [
            Node("Bag", ["1", "2"], [], rows[0]),
            Node("Flavour", ["cherry", "lime"], ["Bag"], rows),
            Node("Wrapper", ["red", "green"], ["Bag"], rows),
            Node("Hole", ["yes", "no"], ["Bag"], rows),
        ]
    )
