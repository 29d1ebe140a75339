import json

import pytest

from tests.lsp.client import applied
from tests.lsp.sample import FILES

VALVES = (
    "# Valves\n\nThe shut-off valve is red. Close the shut-off valve at night. Oil the shut-off valve.\n\n"
    "Paint the shut-off valve. Test the shutoff valve.\n"
)


def command_at(client, uri, words, name):
    actions = client.actions(uri, client.range_of(uri, words))
    [command] = [action["command"] for action in actions if action.get("command", {}).get("command") == name]
    return command


def test_fix_all_changes_only_what_is_safe(start, write):
    text = FILES["design.md"] + "\nGrease the trapdoor, and then shut the trapdoor.\n"
    glossary = {"coherence.toml": 'glossary = "terms.csv"', "terms.csv": "term,forbidden\nlid,trapdoor\n"}
    client = start(root := write(FILES | glossary))
    design = client.open(root / "design.md", text)
    [action] = client.actions(design, client.range_of(design, "Design"), only=["source.fixAll"])
    assert applied(text, action["edit"]["changes"][design]) == text.replace("trapdoor", "lid")
    assert action in client.actions(design, client.range_of(design, "trapdoor"))
    assert action not in client.actions(design, client.range_of(design, "700"))


def test_a_waiver_needs_a_reason_and_asks_for_one(start, write):
    client = start(root := write(FILES))
    design, file = client.open(root / "design.md"), root / "coherence-waivers.jsonl"
    [diagnostic] = client.expect(design, "700 mm")
    command = command_at(client, design, "700 mm", "coherence.waive")
    assert command["arguments"] == [design, diagnostic["data"]["id"]]

    client.run(command)  # the question is dismissed
    blank = command | {"arguments": [*command["arguments"], " "]}
    assert "needs a reason" in client.error("workspace/executeCommand", blank)["message"]
    assert not file.exists()

    client.answers["window/showMessageRequest"] = choice = client.sent("window/showMessageRequest")[0]["actions"][0]
    client.run(command)
    client.expect(design)
    assert json.loads(file.read_text().splitlines()[-1])["reason"] == choice["title"]
    assert f"Waived: {choice['title']}" in client.ask("hover", design, "700 mm")["contents"]["value"]
    assert "no longer there" in client.error("workspace/executeCommand", command)["message"]


def test_a_reason_may_come_with_the_command(start, write):
    client = start(root := write(FILES))
    design = client.open(root / "design.md")
    command = command_at(client, design, "700 mm", "coherence.waive")
    client.run(command | {"arguments": [*command["arguments"], "Agreed with the surveyor"]})
    client.expect(design)
    assert "the surveyor" in (root / "coherence-waivers.jsonl").read_text()
    assert client.sent("window/showMessageRequest") == []


@pytest.mark.parametrize(
    ("files", "ending"),
    [
        ({}, "shut-off valve,shutoff valve,,\n"),
        ({"pyproject.toml": "[tool.coherence]\n[tool.other]\n"}, "shut-off valve,shutoff valve,,\n"),
        (
            {
                "coherence.toml": 'glossary = "glossary.csv"',
                "glossary.csv": b'Term;Synonyms;Definition\r\n"shut-off valve";;"Stops; flow"\r\npump;;Moves\r\n',
            },
            '\r\nshut-off valve;shutoff valve;"Stops; flow"\r\npump;;Moves\r\n',
        ),
    ],
)
def test_a_variant_is_added_to_the_glossary_as_another_name(start, write, files, ending):
    client = start(root := write(files | {"valves.md": VALVES}))
    valves = client.open(root / "valves.md")
    client.expect(valves, "shutoff valve")
    client.run(command_at(client, valves, "shutoff", "coherence.addToGlossary"))
    client.expect(valves)
    assert (root / "glossary.csv").read_bytes().decode().endswith(ending)


def test_an_acronym_is_added_to_the_glossary(start, write):
    client = start(root := write({"a.md": "Send the QZT to the yard.\n"}), initializationOptions={"hints": True})
    note = client.open(root / "a.md")
    client.expect(note, "QZT")
    client.run(command_at(client, note, "QZT", "coherence.addToGlossary"))
    client.expect(note)


def test_a_client_that_takes_only_commands_can_still_fix(start, write):
    client = start(root := write(FILES), capabilities={"workspace": {"applyEdit": True}})
    design = client.open(root / "design.md")
    assert client.capabilities["codeActionProvider"] is True
    commands = client.actions(design, client.range_of(design, "700 mm"))
    assert all(isinstance(command["command"], str) for command in commands)
    client.run(commands[0])
    [request] = client.until(lambda: client.sent("workspace/applyEdit"))
    assert "is 900 mm" in applied(client.texts[design], request["edit"]["changes"][design])
