"""New visitors, in browser profiles that are wiped and used again.

Half of a first visit's cost is fetching and compiling Streamlit's scripts, and only a process that
has done so remembers. So each profile has one process, which a spare page keeps alive.
"""

from collections import defaultdict
from urllib.parse import urlsplit

from tests import faults

# A page lives for seconds. V8 would optimise code that is soon dropped, parse again each script
# that it has compiled, and forget the compiled code between one test and the next.
_V8 = [
    *("--no-maglev", "--max-optimized-bytecode-size=0", "--no-script-streaming"),
    *("--no-flush-bytecode", "--min-semi-space-size=32"),
]
FLAGS = [
    f"--js-flags={' '.join(_V8)}",
    *("--process-per-site", "--renderer-process-limit=1"),
    # Fewer processes to pass messages between.
    *("--in-process-gpu", "--enable-features=NetworkServiceInProcess2"),
    # So that a request to elsewhere fails, which is cheaper to watch for than every request.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
# Without a graphics card, these take a core for as long as a page loads or a bar moves.
_NO_PULSING = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`:is([data-testid*=Skeleton], [data-testid=stStatusWidget]) {
    &, * { animation: none !important; }
  }
  .bn-bar { transition: none !important; }`);
  document.adoptedStyleSheets.push(sheet);
}"""


def _report_if_foreign(request):
    if urlsplit(request.url).hostname not in (None, "127.0.0.1", "localhost"):
        faults.reported.append(f"A request tried to leave this machine: {request.url}")


class Profile:
    """Whatever a test does to a page ends with that page. It must leave the context as it is."""

    def __init__(self, browser, home, options):
        self.options, self.origins = options, set()
        self.context = browser.new_context(**options)
        self.context.add_init_script(_NO_PULSING)
        self.context.on("requestfailed", _report_if_foreign)
        self.context.on("page", lambda page: page.on("framenavigated", self._arrived))
        self.spare = self.context.new_page()
        self.spare.goto(f"{home}/_stcore/health")
        self.devtools = self.context.new_cdp_session(self.spare)

    def _arrived(self, frame):
        if (address := urlsplit(frame.url)).scheme == "http":
            self.origins.add(f"http://{address.netloc}")

    @property
    def pages(self):
        return [page for page in self.context.pages if page is not self.spare]

    def wipe(self):
        while self.origins:
            stored = {"origin": self.origins.pop(), "storageTypes": "local_storage"}
            self.devtools.send("Storage.clearDataForOrigin", stored)
        self.context.clear_cookies()


class Profiles:
    def __init__(self, browser, home):
        self.browser, self.home, self.unused = browser, home, defaultdict(list)

    def take(self, options):
        if not (unused := self.unused[repr(options)]):
            return Profile(self.browser, self.home, options)
        unused[-1].wipe()
        return unused.pop()

    def give_back(self, profile):
        for page in profile.pages:
            page.close()
        self.unused[repr(profile.options)].append(profile)
