// The findings in a Word or PDF file, laid out as plain text. Knows nothing of VS Code.

/** As `coherence check --format json` gives it. */
export interface Place {
  file: string;
  range: { start: { line: number } };
  where?: string;
}

export interface Finding extends Place {
  text: string;
  code: string;
  severity: "error" | "warning" | "hint";
  message: string;
  related: (Place & { message: string })[];
  fixes: { title: string }[];
}

export interface Result {
  findings: Finding[];
  coverage: { agree: number; conflict: number; not_checked: number };
}

export const INDENT = "    ";

export interface Listing {
  lines: string[];
  /** The line that quotes each finding's words, after `INDENT`. */
  quotes: { line: number; finding: Finding }[];
}

/** `notes` is what the command printed beside its result, such as why a file was skipped. */
export function list(name: string, { findings, coverage }: Result, notes: string): Listing {
  const count = `${findings.length} finding${findings.length === 1 ? "" : "s"}`;
  const lines = [
    `${oneLine(name)}: ${count}`,
    `Statements: ${coverage.agree} agree, ${coverage.conflict} conflict, ${coverage.not_checked} not checked`,
    ...notes.split(/[\r\n]+/).filter(Boolean),
  ];
  const quotes = findings.map((finding) => {
    lines.push("", oneLine(finding.where ?? `Paragraph ${finding.range.start.line}`));
    const line = lines.length;
    const details = [finding.text, finding.message, ...finding.fixes.map((fix) => `Suggestion: ${fix.title}`)];
    lines.push(...details.map((detail) => INDENT + oneLine(detail)));
    return { line, finding };
  });
  return { lines, quotes };
}

function oneLine(text: string): string {
  return text.replace(/[\r\n\u2028\u2029]+/g, " ");
}
