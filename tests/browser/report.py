"""Clicks and types through a report in headless Chromium.

Usage: report.py FIELDWRIGHT [FOLDER_FOR_SCREENSHOTS]
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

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


def by_keyboard(page: Page) -> None:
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


def by_mouse(page: Page) -> None:
    page.get_by_role("link", name="invoice.pdf").click()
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


def main() -> None:
    program = str(Path(sys.argv[1]).resolve())
    chromium = shutil.which("chromium") or sys.exit("chromium is not on the PATH")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        address = make_report(program, Path(folder)).as_uri()
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        requests: list[str] = []
        faults: list[str] = []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.message))
        page.goto(address)
        for steps in [by_keyboard, by_mouse]:
            steps(page)
            for shots in sys.argv[2:]:
                page.screenshot(path=Path(shots) / f"{steps.__name__}.png")
            page.keyboard.press("a")
            expect(page.get_by_role("heading")).to_have_text("invoice: 3 documents")
        assert page.title() != "ran"
        assert [url for url in requests if not url.startswith("data:")] == [address]
        assert not faults, faults
    print("the report works by mouse and by keyboard")


if __name__ == "__main__":
    main()
