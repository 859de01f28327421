"""New visitors, in tabs that are wiped and used again.

Most of a visit's cost is compiling Streamlit's scripts, and only a tab that has done so remembers.
"""

from collections import defaultdict
from urllib.parse import urlsplit

from tests import faults

# What cannot be wiped. A tab on which a test calls one of these is closed afterwards.
_LASTING = [
    *("add_init_script", "add_locator_handler", "emulate_media", "on", "once"),
    *("expose_binding", "expose_function", "route", "route_web_socket", "new_cdp_session"),
    *("grant_permissions", "set_default_timeout", "set_extra_http_headers", "set_offline"),
]
# Without a graphics card, these take a core for as long as a page loads.
_NO_PULSING = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`:is([data-testid*=Skeleton], [data-testid=stStatusWidget]) {
    &, * { animation: none !important; }
  }`);
  document.adoptedStyleSheets.push(sheet);
}"""


class Tab:
    def __init__(self, browser, home, options):
        self.home, self.options, self.reusable = home, options, True
        self.context = browser.new_context(**options)
        self.context.add_init_script(_NO_PULSING)
        self.context.on("request", self._requested)
        self.page = self.context.new_page()
        for owner in (self.context, self.page):
            for name in filter(lambda name: hasattr(owner, name), _LASTING):
                setattr(owner, name, self._spoiling(getattr(owner, name)))

    def _spoiling(self, method):
        def call(*arguments, **keywords):
            self.reusable = False
            return method(*arguments, **keywords)

        return call

    def _requested(self, request):
        if request.url.startswith((self.home + "/", "blob:", "data:")):
            return
        self.reusable = False  # another site has storage of its own
        if urlsplit(request.url).hostname not in ("127.0.0.1", "localhost"):
            faults.reported.append(f"A request left this machine: {request.url}")

    def wipe(self):
        for other in self.context.pages:
            if other is not self.page:
                other.close()
        self.page.goto(f"{self.home}/_stcore/health")
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.context.clear_cookies()
        self.page.set_viewport_size(self.options["viewport"])
        self.page.mouse.up()
        self.page.mouse.move(-1, -1)


class Tabs:
    def __init__(self, browser, home):
        self.browser, self.home, self.spare = browser, home, defaultdict(list)

    def take(self, options, address):
        at_home = address and f"{address}/".startswith(
            f"{self.home}/"
        )  # or a spare would be wasted
        spare = self.spare[repr(options)] if at_home else None
        return spare.pop() if spare else Tab(self.browser, self.home, options)

    def give_back(self, tab):
        if tab.reusable and not tab.page.is_closed():
            tab.wipe()
            self.spare[repr(tab.options)].append(tab)
        else:
            tab.context.close()
