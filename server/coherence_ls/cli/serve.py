"""`coherence serve`"""

import click


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Changes nothing; some editors add it.")
@click.option("--clientProcessId", "editor", type=int, metavar="PID", help="End when this process does.")
def serve(editor: int | None) -> None:
    """Run the language server on standard input and output."""
    from coherence_ls import lsp

    lsp.serve(editor)
