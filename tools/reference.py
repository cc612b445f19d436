"""Writes the command reference from the command tree: python -m tools.reference."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.app import create_bot
from bot.config import Settings
from tests.support.harness import registered_commands

DOCS = Path(__file__).parent.parent / "docs"
PAGES = {"en": DOCS / "commands.md", "zh-TW": DOCS / "commands.zh-TW.md"}
_WORDS = {
    "en": (
        "# Commands\n\nGenerated from the command tree by `make reference`. **Bold** options are required.\n",
        "| Option | Meaning |",
    ),
    "zh-TW": ("# 指令一覽\n\n由 `make reference` 依指令樹產生。**粗體**的選項是必填。\n", "| 選項 | 說明 |"),
}


def page(commands, language):
    def translated(item, field):
        return item.get(f"{field}_localizations", {}).get(language, item[field])

    heading, table_heading = _WORDS[language]
    lines = [heading]
    for path, command in sorted(commands.items()):
        lines.append(f"## `/{path}`\n\n{translated(command, 'description')}\n")
        rows = []
        for option in command.get("options", []):
            name = f"**`{option['name']}`**" if option.get("required") else f"`{option['name']}`"
            choices = ", ".join(
                f"`{each['value']}` ({translated(each, 'name')})" for each in option.get("choices", [])
            )
            rows.append(
                f"| {name} | {translated(option, 'description')}{': ' + choices if choices else ''} |"
            )
        if rows:
            lines.append("\n".join([table_heading, "|---|---|", *rows, ""]))
    return "\n".join(lines)


async def main():
    with TemporaryDirectory() as folder:
        commands = await registered_commands(
            create_bot(Settings.model_construct(database_url=f"sqlite:///{folder}/a.db"))
        )
    for language, path in PAGES.items():
        path.write_text(page(commands, language), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
