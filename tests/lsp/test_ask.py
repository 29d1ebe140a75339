def test_a_question_is_answered_once_the_standards_are_read(start, write):
    rule = "An aisle shall be at least 3 m wide."
    root = write({"standards/stables.md": f"## 4.2 Aisles\n\n{rule}\n", "design.md": "Notes.\n"})
    client = start(root)
    design = client.open(root / "design.md")

    def ask(question):
        return client.request("workspace/executeCommand", {"command": "coherence.ask", "arguments": [design, question]})

    (answer,) = ask("How wide is an aisle?")
    assert (answer["text"], answer["clause"]) == (rule, "4.2 Aisles")
    assert answer["location"] == {
        "uri": (root / "standards/stables.md").as_uri(),
        "range": {"start": {"line": 2, "character": 0}, "end": {"line": 2, "character": len(rule)}},
    }
    assert ask("How long is a runway?") == []
