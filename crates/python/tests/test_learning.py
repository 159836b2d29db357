"""`learn`, and what takes its result."""

import pickle
from decimal import Decimal

import pytest
from support import FIXTURES, command

import fieldwright

MILL = FIXTURES / "learning"
TUESDAY = {"grower": "Quillon Acres Ltd", "total": Decimal("1040.00")}


def test_it_writes_what_the_command_does(tmp_path):
    learning = fieldwright.learn(MILL / "truth.jsonl", MILL / "ticket.yaml")
    printed = command("learn", "-c", MILL / "ticket.yaml", MILL / "truth.jsonl", "-o", tmp_path / "command.yaml")
    learning.save(tmp_path / "python.yaml")
    assert (tmp_path / "python.yaml").read_bytes() == (tmp_path / "command.yaml").read_bytes()
    assert str(learning) == printed
    assert learning.is_complete and learning.fields["total"]["before"]["precision"] == 0
    assert fieldwright.extract(MILL / "tuesday.txt", tmp_path / "python.yaml").data == TUESDAY


def test_its_result_is_a_contract_that_pickles_and_replays():
    example = {"doc": str(MILL / "monday.txt"), "fields": {"grower": "Odile Farrant", "total": Decimal(750)}}
    learning = fieldwright.learn([example], {"fields": {"grower": "string", "total": "decimal"}})
    artifact = pickle.loads(pickle.dumps(fieldwright.Extractor(learning))).extract(MILL / "tuesday.txt")
    assert artifact.data == TUESDAY
    assert fieldwright.replay(artifact, MILL / "tuesday.txt", learning) == []


def test_artifacts_teach():
    known = {"grower": "Odile Farrant", "total": "750.00"}
    artifact = fieldwright.extract(MILL / "monday.txt", MILL / "ticket.yaml", known=known)
    learning = fieldwright.learn([artifact], MILL / "ticket.yaml")
    assert fieldwright.extract(MILL / "tuesday.txt", learning).data == TUESDAY


def test_bad_examples_warn_or_raise():
    with pytest.warns(UserWarning, match="570 is not in the document"):
        learning = fieldwright.learn([{"text": "Total: 750", "fields": {"total": 570}}], MILL / "ticket.yaml")
    assert not learning.is_complete
    with pytest.raises(fieldwright.Error, match="did you mean `total`"):
        fieldwright.learn([{"text": "Total: 750", "fields": {"totl": 750}}], MILL / "ticket.yaml")
