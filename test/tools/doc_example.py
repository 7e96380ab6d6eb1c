"""Print the fenced block that follows `<!-- example: NAME -->` in a Markdown page: doc_example.py PAGE NAME."""

import re
import sys
from pathlib import Path

page, name = sys.argv[1:]
pattern = rf"<!-- example: {re.escape(name)} -->\s*```[^\n]*\n(.*?)^```"
found = re.search(pattern, Path(page).read_text(encoding="utf-8"), re.S | re.M)
if not found:
    sys.exit(f"{page} has no example named {name}")
print(found[1], end="")
