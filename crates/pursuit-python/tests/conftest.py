import doctest
import re
from pathlib import Path

import pytest

MANUAL = Path(__file__).resolve().parents[3] / "docs" / "python.md"


@pytest.fixture(scope="session")
def manual(tmp_path_factory):
    """Runs the manual's examples in order, and gives the names that they define."""
    text = MANUAL.read_text(encoding="utf-8")
    names, runner = {"__name__": "manual"}, doctest.DocTestRunner()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("manual"))
        for block in re.finditer(r"^```(python|pycon)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
            language, code = block.groups()
            if language == "python":
                exec(code, names)
                continue
            line = text.count("\n", 0, block.start(2))
            session = doctest.DocTestParser().get_doctest(code, names, "manual", str(MANUAL), line)
            assert runner.run(session, clear_globs=False).failed == 0
            names.update(session.globs)
    return names
