"""Lay out a memory's family: evidence on the left, versions down the middle, and arrows to their successors."""

from dataclasses import dataclass

from audit.admin.provenance import Version
from profiles.models import Evidence

# The sizes of the boxes in templates/admin/audit/graph.html.
EVIDENCE_HEIGHT = 44
VERSION_HEIGHT = 80
GAP = 12


@dataclass(frozen=True)
class Node:
    version: Version
    y: int
    """Of its middle, as for each piece of evidence."""
    evidence: list[tuple[Evidence, int]]


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    arrows: list[tuple[Node, Node]]
    height: int


def draw(family: list[Version]) -> Graph:
    nodes, top, pitch = {}, 0, EVIDENCE_HEIGHT + GAP
    for version in family:
        height = max(len(version.evidence) * pitch, VERSION_HEIGHT + GAP) + GAP
        middle = top + height // 2
        first = middle - (len(version.evidence) - 1) * pitch // 2
        evidence = [(piece, first + number * pitch) for number, piece in enumerate(version.evidence)]
        nodes[version.memory.id] = Node(version, middle, evidence)
        top += height
    arrows = [(node, nodes[later]) for node in nodes.values() if (later := node.version.memory.successor_id) in nodes]
    return Graph(list(nodes.values()), arrows, top)
