import sys
from pathlib import Path

try:
    text = Path(sys.argv[1]).read_text(encoding="utf-8") if len(sys.argv) > 1 else sys.stdin.read()
except OSError as error:
    sys.exit(str(error))
print(len(text.split()))
