"""Writes Templates/ into the generator's source, so that the binary needs no files beside it.

SwiftPM's `embedInCode` would do this, but as arrays of bytes, which take seconds of every consumer's first build.
"""

from pathlib import Path

CHECKOUT: Path = Path(__file__).resolve().parent.parent
HEAD: str = """// Written by `make templates` from Templates/. Do not edit.
// swift-format-ignore-file

enum BuiltInTemplates {
    static let all: [(name: String, text: String)] = [
"""


def entry(template: Path) -> str:
    return f'        ("{template.stem}", ##"""\n{template.read_text(encoding="utf-8")}\n"""##),\n'


if __name__ == "__main__":
    entries = "".join(map(entry, sorted(CHECKOUT.glob("Templates/*.mustache"))))
    (CHECKOUT / "Sources/RestGenEmit/BuiltInTemplates.swift").write_text(HEAD + entries + "    ]\n}\n", encoding="utf-8")
