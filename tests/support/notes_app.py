"""The app that the examples in the pages about suites and pytest are written for."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"

_HOME = """<h1>Notes</h1><script>n = m = 0</script><p id=s>Signed out</p>
<form onsubmit="s.innerText = 'Welcome'; this.remove(); return false">
<label>Username <input></label><label>Password <input type=password></label>
<button>Log in</button></form>
<label>Title <input id=t></label><p id=c>Count: 0</p>
<button onclick="say('Note ' + ++n); c.innerText = 'Count: ' + n; did(t.value)">Add note</button>
<button onclick="say(++m < 2 ? 'Older' : 'The end')">Load more</button>
<button onclick="say('Order number: 4711'); say('Total: $9.50')">Place order</button>
<a href=/orders>Orders</a><button onclick="say('Goodbye')">Log out</button>
<form onsubmit="say(q.value == 'lamp' ? 'Desk Lamp' : 'No results'); return false">
<input type=search id=q aria-label=Search></form>"""
PAGES = {"/": _HOME, "/orders": "<h1>Orders</h1><p>Order 4711, 9.50</p>"}


def write_examples(page, folder):
    """Each example whose first line names its file."""
    text = (DOCS / page).read_text(encoding="utf-8")
    for name, content in re.findall(r"```(?:yaml|csv|python)\n# (\S+)\n(.*?)```", text, re.S):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
