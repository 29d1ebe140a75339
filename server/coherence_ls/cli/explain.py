"""`coherence explain`"""

from difflib import get_close_matches
from inspect import cleandoc

import click


@click.command()
@click.argument("code", required=False)
def explain(code: str | None) -> None:
    """Say what a check means. With no CODE, list the checks."""
    from coherence_ls.checks.registry import CHECKS

    pages = {code: cleandoc(check.documentation or "") for code, check in sorted(CHECKS.items())}
    if code is None:
        for name, page in pages.items():
            click.echo(f"{name:<22}" + page.partition("\n")[0])
    elif code in pages:
        click.echo(f"{code} ({CHECKS[code].kind})\n\n{pages[code]}")
    else:
        nearest = get_close_matches(code, pages, n=1)
        advice = f"Did you mean {nearest[0]}?" if nearest else "`coherence explain` lists them."
        raise click.UsageError(f"No check has the code {code!r}. {advice}")
