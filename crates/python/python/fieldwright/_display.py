"""What a notebook shows. All that comes from a document is shown as text."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from . import _json


class Html(str):
    """A whole HTML page. Write it to a file as UTF-8, or let a notebook show it."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        allowed = "allow-scripts allow-forms allow-downloads"
        return f'<iframe sandbox="{allowed}" srcdoc="{escape(self)}" width="100%" height="640"></iframe>'


def table(caption: str, header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    def line(tag: str, cells: Iterable[object]) -> str:
        texts = (escape("" if cell is None else str(cell)) for cell in cells)
        return "<tr>" + "".join(f'<{tag} style="text-align:left">{text}</{tag}>' for text in texts) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    # The classes keep a notebook from reading what stands between two dollar signs as a formula.
    opening = f'<table class="tex2jax_ignore mathjax_ignore"><caption>{escape(caption)}</caption>'
    return f"{opening}<thead>{line('th', header)}</thead><tbody>{body}</tbody></table>"


def artifact_html(whole: dict[str, Any]) -> str:
    values = dict(_by_path("", whole["data"]))
    rows: list[list[object]] = []
    for path, field in whole["fields"].items():
        if field["status"] == "resolved":
            place = field["evidence"][0] if field["evidence"] else {}
            where = (f"{key} {place[key]}" for key in ("page", "line", "cell", "from") if key in place)
            rows.append([path, _shown(values.get(path)), field["confidence"], ", ".join(where)])
        else:
            rows.append([path, f"({field['reason']})", None, field["message"]])
    rows += [[it["rule"], f"({it['severity']})", None, it["message"]] for it in whole["violations"]]
    rows += [[None, "(note)", None, it["message"]] for it in whole["diagnostics"]]
    caption = ": ".join(filter(None, [whole["source"], whole["status"], whole.get("error")]))
    return table(caption, ["field", "value", "confidence", "evidence"], rows)


def _by_path(path: str, value: object) -> Iterator[tuple[str, object]]:
    yield path, value
    if isinstance(value, dict):
        for name, member in value.items():
            yield from _by_path(f"{path}.{name}" if path else name, member)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _by_path(f"{path}[{index}]", item)


def _shown(value: object) -> str:
    if isinstance(value, dict) and value.keys() == {"amount", "currency"}:
        return f"{value['amount']} {value['currency'] or ''}".strip()
    return value if isinstance(value, str) else _json.dumps(value)
