"""Invented documents for the benchmarks. The same seed gives the same document."""

import datetime
import json
import random
from decimal import Decimal
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

SELLERS = ["Marlowe Joinery Ltd", "Fennick & Dray Ltd", "Quillon Supplies Ltd", "Ostrava Fittings Ltd"]
MATERIALS = ["Oak", "Walnut", "Brass", "Linen", "Slate", "Copper", "Birch", "Steel"]
THINGS = ["shelf", "bracket", "hinge", "panel", "drawer", "handle", "stool", "lantern"]
SENTENCES = [
    "Goods remain our property until they are paid for in full.",
    "Please quote the reference above in all correspondence.",
    "Report any damage to the carrier within 14 days of receipt.",
    "Timber is a natural material, and its colour may vary.",
    "Our workshop is closed on public holidays and in the first week of August.",
]
COLUMNS = ["Description", "Quantity", "Unit price", "Amount"]
LINES_A_PAGE = 56
MARKUP = {
    "microdata": '<div itemscope itemtype="https://schema.org/Product"><span itemprop="name">Item N</span></div>\n',
    "JSON-LD": '<script type="application/ld+json">{"@type":"Product","name":"Item N","sku":"a1"}</script>\n',
    "tables": "<table><tr><td>Price</td><td>N</td></tr></table>\n",
}

# A line is its cells: one for running text, four for a row of the table.
Lines = list[list[str]]


def thing(rng: random.Random) -> str:
    return f"{rng.choice(MATERIALS)} {rng.choice(THINGS)}"


def price(rng: random.Random) -> Decimal:
    return Decimal(rng.randrange(200, 40_000)).scaleb(-2)


def invoice(seed: int, rows: int = 14, notes: int = 8) -> Lines:
    """About 2 KB of text at the default size."""
    rng = random.Random(seed)
    issued = datetime.date(2026, 1, 1) + datetime.timedelta(rng.randrange(300))
    items = [(thing(rng), rng.randrange(1, 20), price(rng)) for _ in range(rows)]
    net = sum((count * each for _, count, each in items), Decimal(0))
    tax = (net / 5).quantize(Decimal("0.01"))
    account = f"{rng.randrange(10**18):018}"
    head = [
        rng.choice(SELLERS),
        f"{rng.randrange(1, 90)} Tanner Row",
        "York YO1 6JB",
        "",
        "INVOICE",
        "",
        f"Invoice number: INV-{rng.randrange(10**5, 10**6)}",
        f"Invoice date: {issued}",
        f"Due date: {issued + datetime.timedelta(30)}",
        f"Order number: PO-{rng.randrange(10**4, 10**5)}",
        f"Customer number: C-{rng.randrange(10**3, 10**4)}",
        "Currency: EUR",
        "",
        "Bill to:",
        "Harrowgate Interiors Ltd",
        "7 Saddler Lane",
        "Leeds LS1 4AP",
        "",
    ]
    foot = [
        "",
        f"Subtotal: {net:,}",
        f"Tax: {tax:,}",
        f"Total: {net + tax:,}",
        "",
        f"IBAN: DE{98 - int(account + '131400') % 97:02}{account}",
        "",
        *(rng.choice(SENTENCES) for _ in range(notes)),
    ]
    table = [[name, str(count), f"{each:,}", f"{count * each:,}"] for name, count, each in items]
    return [*([line] for line in head), COLUMNS, *table, *([line] for line in foot)]


def as_text(lines: Lines) -> str:
    return "".join(("{:<32}{:>10}{:>14}{:>14}" if line[1:] else "{}").format(*line) + "\n" for line in lines)


def side_by_side(lines: Lines) -> Lines:
    """The labelled values of the head in two columns, and no colon after any label."""
    first = next(at for at, line in enumerate(lines) if line[0].startswith("Invoice number"))
    head = [line[0].replace(": ", "   ") for line in lines[first : first + 6]]
    pairs = [[f"{left:<40}{right}"] for left, right in zip(head[:3], head[3:], strict=True)]
    return [*lines[:first], *pairs, *([name.replace(": ", "   "), *rest] for name, *rest in lines[first + 6 :])]


def labels_above(lines: Lines) -> Lines:
    """The labels of the head in a row, over a row of their values."""
    first = next(at for at, line in enumerate(lines) if line[0].startswith("Invoice number"))
    rows = zip(*(line[0].split(": ") for line in lines[first : first + 6]), strict=True)
    return [*lines[:first], *(["".join(f"{cell:<18}" for cell in row).rstrip()] for row in rows), *lines[first + 6 :]]


def as_csv(lines: Lines) -> str:
    return "".join(",".join(cell.replace(",", "") for cell in line) + "\n" for line in lines if line[1:])


def save_pdf(lines: Lines, path: Path) -> None:
    """With compressed streams and an embedded font, as invoicing programs write them."""
    if "Vera" not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(TTFont("Vera", "Vera.ttf"))
    canvas = Canvas(str(path), invariant=True)
    for start in range(0, len(lines), LINES_A_PAGE):
        canvas.setFont("Vera", 9)
        for index, (first, *others) in enumerate(lines[start : start + LINES_A_PAGE]):
            height = 790 - 13 * index
            canvas.drawString(50, height, first)
            for column, cell in enumerate(others):
                canvas.drawRightString(360 + 90 * column, height, cell)
        canvas.showPage()
    canvas.save()


def product_page(seed: int, cards: int = 60) -> str:
    """About 100 KB at the default size: menus, styles, scripts, JSON-LD and other products' cards."""
    rng = random.Random(seed)
    name, cost, sku = thing(rng), price(rng), f"SK-{rng.randrange(10**5, 10**6)}"
    offer = {"@type": "Offer", "price": str(cost), "priceCurrency": "EUR"}
    markup = {
        "@context": "https://schema.org",
        "@type": "Product",
        "name": name,
        "sku": sku,
        "brand": {"@type": "Brand", "name": "Marlowe"},
        "offers": offer | {"availability": "https://schema.org/InStock"},
    }
    styles = "".join(f".u-{n}{{margin:{n % 9}px;color:#{rng.randrange(16**6):06x}}}" for n in range(500))
    script = "".join(f"function f{n}(a){{return a<{n}?f{n + 1}(a+1):null}}" for n in range(600))
    menu = "".join(
        f'<li class="menu-item u-{n}"><a class="menu-link" href="/c/{n}">{thing(rng)}</a></li>\n' for n in range(300)
    )
    others = "".join(
        f'<div class="card u-{n % 500}"><a href="/p/{n}"><img src="/i/{n}.jpg" alt="" loading="lazy" width="240">'
        f'<h3 class="card-title">{thing(rng)}</h3></a><p class="card-text">{rng.choice(SENTENCES)}</p>'
        f'<span class="price">€{price(rng)}</span><button class="button" type="button">View</button></div>\n'
        for n in range(cards)
    )
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{name} | Marlowe</title>
<meta property="og:type" content="product"><meta property="og:title" content="{name}">
<style>{styles}</style><script type="application/ld+json">{json.dumps(markup)}</script></head>
<body><header><nav><ul>{menu}</ul></nav></header>
<main><h1>{name}</h1><p class="price">€{cost}</p><p>In stock</p><button>Add to basket</button>
<table><tr><th>SKU</th><td>{sku}</td></tr><tr><th>Brand</th><td>Marlowe</td></tr></table>
<p>{" ".join(SENTENCES)}</p>
<section class="related"><h2>You may also like</h2>{others}</section></main>
<footer><p>Marlowe Joinery Ltd</p></footer><script>{script}</script></body></html>
"""


def markup_page(kind: str, size: int) -> str:
    """A page of about that many bytes that is all small pieces of one kind of markup."""
    pieces = (MARKUP[kind].replace("N", str(n)) for n in range(10**5, 10**5 + size // (len(MARKUP[kind]) + 5)))
    return "<!doctype html><html><body><h1>Oak shelf</h1>" + "".join(pieces)


def record(seed: int) -> str:
    return json.dumps({"invoice_number": f"INV-{seed}", "due_date": "2026-04-17", "total": f"{seed % 9000}.50"}) + "\n"


def answer(size: int) -> str:
    """About that many bytes for `cited-answer`. One bullet in ten breaks rules that `fix` repairs."""
    rng, parts = random.Random(1), ["## Workshop sales\n\nSales rose in every region.\n\n"]
    while size > 0:
        bullets = [f"• **{thing(rng)}**: {rng.choice(SENTENCES[:2])} It made **${price(rng)}**.\n" for _ in range(9)]
        parts.append(f"### {thing(rng)}\n\n{''.join(bullets)}- The rest made ${price(rng)} [1]\n\n")
        size -= len(parts[-1])
    return "".join(parts) + "### Source\n\n• **Sales.xlsx** (Page 4)\n\nDo you want the figures by region?\n"
