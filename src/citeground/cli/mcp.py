"""`citeground mcp`."""

from pathlib import Path

import click

from citeground.checks.checker import Checker
from citeground.cli import options
from citeground.model.extras import require


@click.command()
@options.corpus
@options.graph
@options.online
def mcp(corpus: Path | None, graph: str | None, online: bool) -> int:
    """Give an assistant the tools check, look_up and search, by the Model Context Protocol.

    The assistant starts this command, and speaks to it on standard input and output.

    \b
    Example, in an assistant's settings:
      {"mcpServers": {"citeground": {"command": "citeground", "args": ["mcp"]}}}
    """
    require("server", "the MCP server", "fastapi", "mcp")
    from citeground.service.web.tools import create_server

    create_server(Checker(corpus=corpus, graph=graph, online=online), online=online).run()
    return 0
