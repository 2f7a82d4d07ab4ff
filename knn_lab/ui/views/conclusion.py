"""An experiment's result: a figure, and the sentence that follows from it."""

from knn_lab.board.nodes import Node, h
from knn_lab.ui.views.answer import verdict


def conclusion(headline: Node, sentence: Node) -> Node:
    figure = h("span", headline, data_testid="headline")
    return verdict(figure, h("span.conclusion", sentence, data_testid="conclusion"))
