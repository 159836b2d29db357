"""Clicks and types through a report in headless Chromium.

Usage: report.py FIELDWRIGHT [FOLDER_FOR_SCREENSHOTS]
"""

import csv
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page, expect, sync_playwright

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
CHOSEN = re.compile("chosen")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
QUIET += ["--no-first-run", "--disable-component-update", "--disable-sync"]
DOUBTFUL = (
    "<script>document.title = 'ran'</script>\nInvoice number: <b>X-1</b>\n"
    + "and so on\n" * 200
    + "Due date: 03/04/2026\nTotal: 12.50\n"
)


def make_report(program: str, folder: Path) -> Path:
    (folder / "doubtful.txt").write_text("Reminder\n" + DOUBTFUL)
    shutil.copy(FIXTURES / "formats/invoice.pdf", folder)
    shutil.copy(FIXTURES / "invoice.txt", folder / "bindery.txt")
    command = [program, "report", "-c", "invoice", "-o", "report.html"]
    command += ["invoice.pdf", "bindery.txt", "doubtful.txt"]
    assert subprocess.run(command, cwd=folder, check=False).returncode == 1
    return folder / "report.html"


def row(page: Page, field: str) -> Locator:
    name = page.get_by_role("rowheader", name=field, exact=True)
    return page.locator(".view:visible tr").filter(has=name)


def mark(page: Page, field: str) -> Locator:
    return page.locator(f'.view:visible .mark[title="{field}"]').first


def by_keyboard(page: Page, _: Path) -> None:
    page.keyboard.press("j")
    expect(page.get_by_role("link", name="doubtful.txt")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading")).to_have_text("doubtful.txt")
    expect(page.locator(".sheets:visible")).to_contain_text("<script>document.title")

    rejected = mark(page, "due_date (rejected)")
    expect(rejected).not_to_be_in_viewport()
    for key in ["j", "ArrowDown", "j", "j", "k"]:
        page.keyboard.press(key)
    expect(row(page, "due_date")).to_be_focused()
    expect(row(page, "due_date")).to_contain_text("2026-04-03")
    expect(rejected).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(rejected).to_be_focused()
    page.keyboard.press("Enter")
    expect(row(page, "due_date")).to_be_focused()


def by_mouse(page: Page, _: Path) -> None:
    open_document(page, "invoice.pdf")
    row(page, "total").get_by_role("rowheader").click()
    expect(mark(page, "total")).to_have_class(CHOSEN)
    expect(mark(page, "total")).to_be_in_viewport()
    mark(page, "invoice_number").click()
    expect(row(page, "invoice_number")).to_have_class(CHOSEN)
    expect(row(page, "total")).not_to_have_class(CHOSEN)
    assert page.locator("img:visible").first.evaluate("it => it.naturalWidth") > 1000

    plan = page.locator(".view:visible .plan")
    expect(plan).to_be_hidden()
    page.get_by_role("button", name="Plan").click()
    expect(plan).to_be_focused()
    page.keyboard.press("Escape")
    expect(plan).to_be_hidden()


def keys(page: Page, *pressed: str) -> None:
    for key in pressed:
        page.keyboard.press(key)


def open_document(page: Page, name: str) -> None:
    page.get_by_role("link", name=name).click()
    expect(page.get_by_role("heading")).to_have_text(name)


def enter(page: Page, text: str) -> None:
    keys(page, "e")
    page.keyboard.type(text)
    keys(page, "Enter")


def saved(page: Page, key: str, folder: Path) -> Path:
    with page.expect_download() as started:
        keys(page, key)
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def truth(page: Page, folder: Path) -> dict[str, Any]:
    lines = [json.loads(line, parse_float=str) for line in saved(page, "t", folder).read_text().splitlines()]
    return {line["doc"]: line["fields"] for line in lines}


def correct_by_keyboard(page: Page, folder: Path) -> None:
    open_document(page, "doubtful.txt")
    keys(page, "j", "x", "j")
    said = page.get_by_role("status")
    enter(page, "03/04/2026")
    expect(said).to_contain_text("Either number could be the month")
    keys(page, "Escape")
    enter(page, "2. März 2026")
    keys(page, "j", "2", "j", "j")
    expect(row(page, "seller_name")).to_be_focused()
    keys(page, "s", "ArrowDown", "ArrowDown", "Shift+ArrowRight", "Enter", "Enter")
    row(page, "total").focus()
    enter(page, "1,204")
    expect(said).to_contain_text("Is that 1204 or 1.204?")
    keys(page, "Escape")
    for unclear in ["5 6", "3k"]:
        enter(page, unclear)
        expect(said).to_contain_text("Write one number in full")
        keys(page, "Escape")
    enter(page, "1.204,50 €")
    row(page, "iban").focus()
    enter(page, "wrong")
    keys(page, "u")
    taken = row(page, "due_date").locator(".candidate .value").nth(1).inner_text()

    page.reload()
    expect(row(page, "iban")).to_be_focused()
    expect(row(page, "total")).to_contain_text("✓ 1204.50")
    fields = {"issue_date": "2026-03-02", "due_date": taken, "seller_name": "Invoice number:"}
    lines = truth(page, folder)
    assert lines == {"doubtful.txt": {"invoice_number": None, **fields, "total": "1204.50"}}, lines


def edit_a_list(page: Page, folder: Path) -> None:
    open_document(page, "bindery.txt")
    row(page, "line_items[0].description").focus()
    enter(page, "=Notebook")
    row(page, "line_items[1].amount").focus()
    keys(page, "d", "i")
    enter(page, "Postage")
    keys(page, "j", "j", "j")
    enter(page, "4.20")
    row(page, "total").get_by_role("rowheader").click()
    page.locator("[data-action=confirm]").click()
    assert truth(page, folder)["bindery.txt"] == {"total": "1204.80"}
    expect(page.get_by_role("status")).to_contain_text("It lacks 1 list")

    row(page, "line_items").focus()
    keys(page, "c")
    first = {"description": "=Notebook", "quantity": 40, "unit_price": "18.50", "amount": "740.00"}
    assert truth(page, folder)["bindery.txt"]["line_items"] == [
        first,
        {"description": "Postage", "amount": "4.20"},
    ]
    page.get_by_label("The ledger's rows").select_option("line_items")
    row(page, "total").focus()
    ledger = list(csv.DictReader(saved(page, "l", folder).read_text().splitlines()))
    own = [it for it in ledger if it["source"] == "bindery.txt"]
    cells = [(it["line_items.description"], it["line_items.amount"], it["reviewed"]) for it in own]
    assert cells == [("'=Notebook", "740.00", "partly"), ("Postage", "4.20", "partly")]
    assert [it["source"] for it in ledger] == ["invoice.pdf"] * 3 + ["bindery.txt"] * 2 + ["doubtful.txt"]


def select_on_a_picture(page: Page, folder: Path) -> None:
    open_document(page, "invoice.pdf")
    keys(page, "C")
    row(page, "buyer_name").focus()
    word = page.locator(".view:visible .words span", has_text="Description")
    word.scroll_into_view_if_needed()
    box = word.bounding_box()
    assert box is not None
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 1, middle)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 2, middle, steps=4)
    page.mouse.up()
    keys(page, "s", "Enter")
    fields = truth(page, folder)["invoice.pdf"]
    assert (fields["buyer_name"], fields["total"], len(fields["line_items"])) == ("Description", "1588.20", 3)
    assert "iban" not in fields


def keep_ones_place(page: Page, _: Path) -> None:
    open_document(page, "doubtful.txt")
    total = row(page, "total").get_by_role("rowheader")
    for _time in range(2):
        page.locator(".sheets:visible").evaluate("it => it.scrollTo(0, 0)")
        total.click()
        expect(mark(page, "total")).to_be_in_viewport(ratio=0.9)
    page.get_by_role("button", name="Plan").click()
    expect(page.locator(".plan .current:visible")).to_be_in_viewport()
    expect(page.locator(".plan .current:visible")).to_contain_text(
        re.compile(r"^total: .*gave 12.50", re.DOTALL)
    )
    page.go_back()
    expect(page.locator(":popover-open")).to_have_count(0)
    expect(page.get_by_role("link", name="doubtful.txt")).to_be_focused()
    keys(page, "j")
    name = page.locator(":focus").inner_text()
    page.reload()
    expect(page.get_by_role("link", name=name)).to_be_focused()


def fit_the_screen(page: Page, _: Path) -> None:
    open_document(page, "invoice.pdf")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator(".value.whole:visible").evaluate_all(
        "all => all.every(it => it.getClientRects().length == 1)"
    )
    width = "it => it.getBoundingClientRect().width"
    before = page.locator("img:visible").first.evaluate(width)
    page.get_by_role("button", name="Enlarge the page").click()
    assert page.locator("img:visible").first.evaluate(width) > before > 600


def long_index_and_shared_highlight(program: str, page: Page, folder: Path) -> None:
    (folder / "twins.yaml").write_text("fields: {one: {regex: 'X-1'}, other: {regex: 'X-1'}}")
    subprocess.run(
        [program, "report", "-c", "twins.yaml", "-o", "twins.html", *["doubtful.txt"] * 40],
        cwd=folder,
        check=True,
    )
    page.goto((folder / "twins.html").as_uri())
    keys(page, *["j"] * 40, *["k"] * 35)
    on_top = "it => { const box = it.getBoundingClientRect(); return document.elementFromPoint(box.x + 2, box.y + 2) == it }"
    assert page.locator(":focus").evaluate(on_top)
    keys(page, "Enter")
    expect(page.get_by_role("heading")).to_have_text("doubtful.txt")
    for field in ["one", "other"]:
        row(page, field).focus()
        keys(page, "Enter", "Enter")
        expect(row(page, field)).to_be_focused()


def stored_scan(program: str, page: Page, folder: Path) -> None:
    released = FIXTURES / "released/format-1"
    command = [program, "report", "--results", "scan.json", "-o", str(folder / "scan.html")]
    subprocess.run(command, cwd=released, check=False)
    page.goto((folder / "scan.html").as_uri())
    expect(mark(page, "total")).to_be_visible()
    left, top, _, _ = json.loads((released / "scan.json").read_text())["fields"]["total"]["evidence"][0][
        "box"
    ]
    picture, box = page.locator("img").bounding_box(), mark(page, "total").bounding_box()
    assert picture is not None and box is not None
    scale = page.locator("img").evaluate("it => it.naturalWidth") / picture["width"]
    assert (
        abs((box["x"] - picture["x"]) * scale - left) < 3 and abs((box["y"] - picture["y"]) * scale - top) < 3
    )


def review_an_inbox(program: str, page: Page, folder: Path) -> None:
    """The review in docs/ledger.md saves the file from which the guide goes on."""
    inbox = shutil.copytree(FIXTURES / "inbox", folder / "inbox")
    contracts = ["-c", "payable.yaml", "-c", "reading.yaml"]
    subprocess.run([program, "extract", *contracts, "march", "--split", "-o", "march.jsonl"], cwd=inbox, check=False)
    command = [program, "report", *contracts, "--results", "march.jsonl", "-o", "report.html"]
    subprocess.run(command, cwd=inbox, check=False)
    page.goto((inbox / "report.html").as_uri())
    totals = {"scans.pdf (page 1)": "195.00", "scans.pdf (page 4)": "395.00"}
    for name, total in {**totals, "workshop.eml (timber.pdf, page 1)": "132.50"}.items():
        open_document(page, f"march/{name}")
        expect(page.locator(".sheets:visible summary")).to_have_count(1)
        row(page, "total").focus()
        enter(page, total)
        truth_file, ledger = saved(page, "t", folder), saved(page, "l", folder)
        keys(page, "a")
    assert truth_file.read_text() == (inbox / "truth-payable.jsonl").read_text()
    rows = [it for it in csv.DictReader(ledger.read_text().splitlines()) if it["source"] == "march/scans.pdf"]
    assert [(it["segment"], it["total"]) for it in rows] == [
        ("page 1", "195.00"),
        ("pages 2-3", "480.00"),
        ("page 4", "395.00"),
    ]


def check(program: str, page: Page, folder: Path, shots: list[str]) -> None:
    address = make_report(program, folder).as_uri()
    requests: list[str] = []
    faults: list[str] = []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.message))
    page.goto(address)
    reviews = [correct_by_keyboard, edit_a_list, select_on_a_picture, keep_ones_place, fit_the_screen]
    for steps in [by_keyboard, by_mouse, *reviews]:
        try:
            steps(page, folder)
        finally:
            for place in shots:
                page.screenshot(path=Path(place) / f"{steps.__name__}-{page.evaluate('innerWidth')}.png")
            assert not faults, faults
        page.evaluate("sessionStorage.clear()")
        page.goto(address)
        expect(page.get_by_role("heading")).to_have_text("invoice: 3 documents")
    assert page.title() != "ran"
    assert {url.split("#")[0] for url in requests if not url.startswith("data:")} == {address}

    command = [program, "eval", "-c", "invoice", "truth.jsonl", "-f", "json"]
    scored = json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout)
    faults_of_pdf = next(it["faults"] for it in scored["failures"] if it["case"] == "invoice.pdf")
    assert scored["cases"] == 3 and [it["field"] for it in faults_of_pdf] == ["buyer_name"]
    long_index_and_shared_highlight(program, page, folder)
    stored_scan(program, page, folder)
    review_an_inbox(program, page, folder)


def main() -> None:
    program = str(Path(sys.argv[1]).resolve())
    chromium = shutil.which("chromium") or sys.exit("chromium is not on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        for width in [1280, 360]:
            with tempfile.TemporaryDirectory() as folder:
                page = browser.new_page(viewport={"width": width, "height": 720})
                check(program, page, Path(folder), sys.argv[2:])
    print("the report works by mouse and by keyboard, on a wide screen and a narrow one")


if __name__ == "__main__":
    main()
