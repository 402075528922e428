import logging

import pytest

from tests.play.simulation import be_patient


@pytest.fixture(autouse=True)
def _patient_and_free_of_errors(monkeypatch, caplog):
    be_patient(monkeypatch)
    yield
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not errors, [each.exc_info or each.message for each in errors]
