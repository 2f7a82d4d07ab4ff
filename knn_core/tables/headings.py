"""Short forms of long names that can still be told apart."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile

from knn_core.tables.notes import shortened

NARROWEST = 12


def told_apart(names: Iterable[str], most: int = 40) -> list[str]:
    """Each name, cut short. Long ones that begin alike lose what they share instead."""
    names, head = list(names), most // 3
    short = {name: shortened(name, most) for name in names}
    families = defaultdict(list)
    for name in short:
        if len(name) >= most:
            families[name[:head]].append(name)
    for start, family in families.items():
        if len(family) > 1 and len(shared := shared_start(family)) > head:
            word = shared.rfind(" ") + 1
            cut = word if word > max(head, len(shared) - head) else len(shared)
        elif len({short[name] for name in family}) < len(family):
            cut = head
        else:
            continue
        tails = told_apart((name[cut:] for name in family), max(most - head - 1, NARROWEST))
        short |= {name: f"{start}…{tail}" for name, tail in zip(family, tails, strict=True)}
    return [short[name] for name in names]


def shared_start(names: list[str]) -> str:
    pairs = zip(min(names), max(names), strict=False)
    return "".join(letter for letter, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
