import shutil

import pytest

from programs import DEFAULT_DB, ROOT, build


def pytest_configure(config):
    config.addinivalue_line("markers", "lengthy: runs the same code as shorter tests do")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Each test starts in a folder of its own, where the programs find the build's database."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PLYBASE_DB", raising=False)
    # A sanitizer's report must never pass for one of our own exit statuses. Without frame pointers only
    # the caller of an allocation is known, and looking further takes time.
    monkeypatch.setenv("ASAN_OPTIONS", "exitcode=99:malloc_context_size=2")
    monkeypatch.setenv("TSAN_OPTIONS", "exitcode=99:halt_on_error=1")
    monkeypatch.setenv("UBSAN_OPTIONS", "exitcode=99")
    monkeypatch.setenv("LSAN_OPTIONS", f"suppressions={ROOT}/tests/programs/leaks.supp:print_suppressions=0")


@pytest.fixture
def copy_of_default(tmp_path):
    return tmp_path / shutil.copy(DEFAULT_DB, "copy.sqlite")


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    """The two default games in the packed layout."""
    return build(tmp_path_factory.mktemp("packed") / "packed.sqlite", "--layout", "packed")
