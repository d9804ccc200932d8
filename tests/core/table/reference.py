"""Slow and plain geometry that shares no code with the product, and random tables to try it on."""

from heapq import heappop, heappush
from math import dist, gcd, inf

from ultenor_tui.core.table.terrain import Table, blank_table


def drawn(picture):
    return Table(tuple(picture.split()))


def with_blocks(table, ground, *blocks):
    spans = [(y, x1, x2) for x1, y1, x2, y2 in blocks for y in range(y1, y2 + 1)]
    return table.painted(ground, spans)


def cells_of(spans):
    return {(x, y) for y, first, last in spans for x in range(first, last + 1)}


def every_point(table):
    return [(x, y) for y in range(table.height) for x in range(table.width)]


def speckled(random, width=24, height=18, grounds="###+S:~", share=0.12):
    """Single cells at random: full of cracks and diagonal joints."""
    cells = [random.choice(grounds) if random.random() < share else "." for _ in range(width * height)]
    return Table(tuple("".join(cells[y * width : (y + 1) * width]) for y in range(height)))


def roomy(random, width=24, height=18, grounds="##:"):
    """Blocks of 2 × 2 on an even grid, so that no opening is too narrow."""
    table = blank_table(width, height)
    for _ in range(7):
        x, y = random.randrange(0, width, 2), random.randrange(0, height, 2)
        right, bottom = x + random.choice((2, 4, 8)), y + random.choice((2, 4, 8))
        block = (x, y, min(right, width) - 1, min(bottom, height) - 1)
        table = with_blocks(table, random.choice(grounds), block)
    return table


def length_inside(a, b, cell):
    """Of the line from a to b within the cell's square: 0 if it only touches, None if it misses."""
    enter, leave = 0.0, 1.0
    for start, end, centre in zip(a, b, cell, strict=True):
        if start == end:
            if start != centre:
                return None
            continue
        low, high = sorted((centre + side - start) / (end - start) for side in (-0.5, 0.5))
        enter, leave = max(enter, low), min(leave, high)
    return (leave - enter) * dist(a, b) if enter <= leave else None


def touched(a, b):
    xs, ys = (range(min(pair), max(pair) + 1) for pair in zip(a, b, strict=True))
    lengths = {(x, y): length_inside(a, b, (x, y)) for x in xs for y in ys}
    return {cell: length for cell, length in lengths.items() if length is not None}


def price(table, a, cells):
    weights = {".": 1, ":": 2, "~": 2}
    grounds = [(table.rows[a[1] + y][a[0] + x], length) for (x, y), length in cells.items()]
    return sum(weights[ground] * length if ground in weights else inf for ground, length in grounds)


def line_cost(table, a, b):
    return price(table, (0, 0), touched(a, b))


def shortest_costs(table, start, longest=7):
    """Dijkstra over every straight line of up to `longest` cells each way."""
    around = range(-longest, longest + 1)
    lines = {(x, y): touched((0, 0), (x, y)) for x in around for y in around if gcd(x, y) == 1}
    costs, queue = {start: 0.0}, [(0.0, start)]
    while queue:
        cost, a = heappop(queue)
        if cost > costs[a]:
            continue
        for (dx, dy), cells in lines.items():
            b = (a[0] + dx, a[1] + dy)
            if table.holds(b) and cost + dist(a, b) < costs.get(b, inf):
                total = cost + price(table, a, cells)
                if total < costs.get(b, inf):
                    costs[b] = total
                    heappush(queue, (total, b))
    return costs
