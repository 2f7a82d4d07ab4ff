"""`python -m knn_core.digits.generate`: write the generated digits again from the pen styles."""

from knn_core.digits.generate.choose import choose_digits
from knn_core.digits.generate.styles import checksum
from knn_core.digits.generated import FEATURES, STORED, store, store_features

COUNT = 24_000

if __name__ == "__main__":
    print(f"Choosing {COUNT:,} digits. This takes a few minutes.")
    store(*choose_digits(COUNT), checksum())
    store_features()
    print(f"Saved {STORED} and {FEATURES.name}")
