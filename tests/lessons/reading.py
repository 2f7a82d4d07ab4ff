"""Reads a board's nodes as the browser would show them at the current k."""


def at_k(board, value):
    if isinstance(value, dict) and "$byK" in value:
        return at_k(board, value["$byK"][board.ks.index(board.k)])
    if isinstance(value, dict) and "$firstK" in value:
        return value["$firstK"][: board.k]
    return value


def walk(board, node):
    node = at_k(board, node)
    if isinstance(node, list | tuple):
        for child in node:
            yield from walk(board, child)
    elif node is not None and node is not False:
        yield node
        if isinstance(node, dict):
            yield from walk(board, node["children"])


def everything(board):
    return walk(board, [board.top, board.controls, board.picture, board.results, board.more])


def text(board, test_id):
    [element] = [
        node
        for node in everything(board)
        if isinstance(node, dict) and node["attributes"].get("data-testid") == test_id
    ]
    return "".join(str(node) for node in walk(board, element) if not isinstance(node, dict))
