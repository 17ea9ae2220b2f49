"""Makes the program beside this file speak Kattis's protocol."""

import contextlib
import re
import runpy
import shutil
import sys
from pathlib import Path

RIGHT, WRONG, BROKEN = 42, 43, 1


def exit_code_of(program: str, arguments: list[str]) -> int:
    path = str(Path(__file__).with_name(program))
    sys.argv = [path, *arguments]
    try:
        runpy.run_path(path, run_name="__main__")
    except SystemExit as ending:
        if isinstance(ending.code, str):
            print(ending.code, file=sys.stderr)
            return 1
        return ending.code or 0
    return 0


def credit(share: float, worth: list[str], feedback: Path) -> int:
    """`worth` holds what the test is worth, where partial credit counts."""
    if not 0 <= share <= 1:
        return BROKEN
    if share < 1:
        if share == 0 or not worth:
            return WRONG
        (feedback / "score.txt").write_text(f"{share * float(worth[0]):.9f}\n")
    return RIGHT


def stated_number(message: str) -> float:
    """From a line such as "points 0.5", or else from the start of the message."""
    found = re.search(r"^points\s*([^\s;,]+)", message, re.MULTILINE)
    return float(found[1] if found else message.split()[0])


def adapt(role: str, program: str) -> None:
    if role == "VALIDATOR":
        sys.exit(RIGHT if exit_code_of(program, sys.argv[1:]) in (0, RIGHT) else WRONG)
    given, answer, folder, *worth = sys.argv[1:]
    feedback = Path(folder)
    output, message = feedback / "output", feedback / "judgemessage.txt"
    if role != "INTERACTOR":
        with output.open("wb") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
    with message.open("w") as said:
        if role in ("CMS_CHECKER", "HUSTOJ_CHECKER"):
            with contextlib.redirect_stdout(said):
                code = exit_code_of(program, [given, answer, str(output)])
        else:
            with contextlib.redirect_stderr(said):
                code = exit_code_of(program, [given, str(output), answer])
    output.unlink(missing_ok=True)

    if role == "HUSTOJ_CHECKER":
        sys.exit(WRONG if code else RIGHT)
    if role == "CMS_CHECKER" and code:
        sys.exit(BROKEN)
    if role == "CMS_CHECKER":
        sys.exit(credit(stated_number(message.read_text()), worth, feedback))
    if code == 7:
        points = stated_number(message.read_text())
        sys.exit(credit(points / 100 if points > 1 else points, worth, feedback))
    sys.exit(RIGHT if code == 0 else WRONG if code in (1, 2, 4, 8) else BROKEN)
