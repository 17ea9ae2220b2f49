#!/bin/sh
# Left to itself, DOMjudge builds only the first source that it finds.
set -e
any() { for file; do if [ -f "$file" ]; then return 0; fi; done; return 1; }
if any ./*.cpp ./*.cc ./*.cxx ./*.c; then
    if any ./*.cpp ./*.cc ./*.cxx; then compiler="g++ -std=gnu++20"; else compiler=gcc; fi
    set --
    for file in ./*.cpp ./*.cc ./*.cxx ./*.c; do if any "$file"; then set -- "$@" "$file"; fi; done
    $compiler -O2 -o run "$@" -lm
else
    for main in main.py __main__.py *.py; do if any "$main"; then break; fi; done
    printf '#!/bin/sh\nexec python3 "$(dirname "$0")/%s" "$@"\n' "$main" > run
    chmod +x run
fi
