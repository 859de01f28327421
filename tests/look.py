"""Screenshots of a page on a projector and a phone: python -m tests.look robot --out FOLDER"""

import argparse
from pathlib import Path

from tests.server import PHONE, PROJECTOR, chromium, serving, settle


def pictures(page, stem):
    """Light and dark."""
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        settle(page)
        page.mouse.move(0, 0)
        page.screenshot(path=(path := f"{stem}-{scheme}.png"), animations="disabled")
        print(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", help="such as / or robot?s=...")
    parser.add_argument("--out", type=Path, required=True, help="a folder")
    parser.add_argument("--click", action="append", default=[], help="a text; may be repeated")
    parser.add_argument("--do", default="", help="Python to run after the clicks, with `page`")
    parser.add_argument("--only", choices=["projector", "phone"])
    parser.add_argument("--height", type=int, help="a taller window, to see the whole page")
    parser.add_argument("--locale", default="en-GB", help="such as zh-CN")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    screens = {"projector": PROJECTOR, "phone": PHONE}
    with serving() as server, chromium() as browser:
        for screen in [options.only] if options.only else screens:
            page = browser.new_page(**screens[screen], locale=options.locale)
            if options.height:
                page.set_viewport_size(page.viewport_size | {"height": options.height})
            for number, path in enumerate(options.paths):
                page.goto(f"{server.url}/{path.lstrip('/')}", timeout=90_000)
                settle(page)
                for text in options.click:
                    page.get_by_text(text, exact=True).filter(visible=True).first.click()
                    settle(page)
                exec(options.do, {"page": page, "settle": settle})
                name = path.partition("?")[0].strip("/") or "network"
                pictures(page, options.out / f"{number or ''}{name}-{screen}")
            page.close()


if __name__ == "__main__":
    main()
