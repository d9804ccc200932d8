"""docs/save-format.md is enough to write a reader from."""

import re
from pathlib import Path

from msgspec import inspect

from tests.store.saving import hit, write_fight
from ultenor_tui.store import disk, records
from ultenor_tui.store.save import Save

PAGE = (Path(__file__).parents[2] / "docs" / "save-format.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def structs_within(kind, found):
    if isinstance(kind, inspect.StructType):
        if kind.cls in found:
            return found
        found[kind.cls] = kind
    inner = [field.type for field in getattr(kind, "fields", ())] + list(getattr(kind, "types", ()))
    for each in inner + [getattr(kind, name) for name in ("item_type", "value_type") if hasattr(kind, name)]:
        structs_within(each, found)
    return found


def test_the_example_opens(tmp_path):
    (tmp_path / "example").write_text(block("jsonl"), encoding="utf-8")
    assert Save.read(tmp_path / "example").timeline.state.combatants[1].at == (14, 8)


def test_the_sample_reader_reads_a_real_save(tmp_path):
    with Save.read(write_fight(tmp_path / "fight")) as save:
        save.claim()
        save.undo()
        save.undo()
        save.redo()
        save.append(hit(9))
    sample = {}
    exec(block("python"), sample)
    steps = sample["steps_in_force"](save.path.read_bytes())
    assert [step["line"] for step in steps] == ["add João", "damage João 1", "damage João 2", "damage João 9"]


def test_every_tag_is_named_in_one_place_with_all_its_fields():
    passages = [set(re.findall(r"`([\w-]+)`", passage)) for passage in re.split(r"\n\n|\n(?=\|)", PAGE)]
    structs = structs_within(inspect.type_info(records.Entry), {})
    assert len(structs) > 30
    for cls, struct in structs.items():
        names = {struct.tag, *(field.name for field in struct.fields)} - {None, "n", "crc"}
        assert any(names <= passage for passage in passages), f"{cls.__name__} is not described: {names}"


def test_the_limit_is_the_one_stated():
    assert f"{disk.LARGEST_MB} MB ({disk.LARGEST:,} bytes)" in PAGE
